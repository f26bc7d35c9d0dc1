package dev.fermata.it.manual;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.net.URI;

/** What the examples in the Javadoc call. */
interface Client {
    @Suspend
    String fetch(URI url) throws IOException;

    @Suspend
    void logOut();
}
