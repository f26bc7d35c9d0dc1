package dev.fermata.processor.model;

/** The types of the runtime that generated code names. */
public final class Api {
    public static final Type.Named BLOCK = Type.Named.of("dev.fermata", "Block");
    public static final Type.Named SEQUENCE = Type.Named.of("dev.fermata", "Sequence");
    public static final Type.Named YIELDER = Type.Named.of("dev.fermata", "Yielder");
    public static final Type.Named CONTINUATION = Type.Named.of("dev.fermata.core", "Continuation");
    public static final Type.Named CONTINUATION_IMPL = Type.Named.of("dev.fermata.core", "ContinuationImpl");
    public static final Type.Named SUSPEND_LAMBDA = Type.Named.of("dev.fermata.core", "SuspendLambda");
    public static final Type.Named INTRINSICS = Type.Named.of("dev.fermata.core", "Intrinsics");
    public static final Type.Named MISSING_MACHINE = Type.Named.of("dev.fermata.core", "MissingStateMachineError");
    public static final Type.Named FRAMES = Type.Named.of("dev.fermata.linkage", "Frames");
    public static final Type.Named GENERATOR_CALL = Type.Named.of("dev.fermata.linkage", "GeneratorCall");
    public static final Type.Named MEMBERS = Type.Named.of("dev.fermata.linkage", "Members");
    public static final Type.Named TWIN = Type.Named.of("dev.fermata.linkage", "Twin");
    public static final Type.Named TWIN_TABLE = Type.Named.of("dev.fermata.linkage", "TwinTable");
    public static final Type.Named VIRTUAL_CALL = Type.Named.of("dev.fermata.linkage", "VirtualCall");
    public static final Type.Named OBJECTS = Type.Named.of("java.util", "Objects");

    private Api() {}
}
