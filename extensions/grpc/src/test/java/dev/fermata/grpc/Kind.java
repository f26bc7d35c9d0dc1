package dev.fermata.grpc;

enum Kind {
    UNARY,
    SERVER_STREAM,
    CLIENT_STREAM,
    BIDI;

    boolean streamsResponses() {
        return this == SERVER_STREAM || this == BIDI;
    }
}
