package cases;

import dev.fermata.annotation.Suspend;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import support.Pause;
import support.Trace;

// Anonymous and local classes can be serialized, and a lookup has the rights of the author's class.
public class AnonymousClassHoldsNoFrame {
    private static String secret = "secret";

    abstract static class Base implements Serializable {
        private static final long serialVersionUID = 1;
        final Object given;

        Base(Object given, int... more) throws IOException {
            this.given = given + "/" + more.length;
        }
    }

    static boolean isWritten(Object value) throws IOException {
        try (var bytes = new ByteArrayOutputStream(); var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
            return bytes.size() > 0;
        }
    }

    @Suspend
    @SuppressWarnings("serial")
    static <T> void check(Trace t, T value) throws IOException {
        final int one = 1;
        String name = Pause.at("name");
        var first = new Base(Pause.at(value), 1, name.length()) {
            @Override
            public String toString() {
                return switch (name.length() / 4) {
                    case one -> name + given + value;
                    default -> "?";
                };
            }
        };
        t.log(isWritten(first) + " " + first);
        t.log(isWritten(new ArrayList<T>() {{ add(value); }}));
        {
            class Local implements Serializable {
                @Override
                public String toString() {
                    return name;
                }
            }
            t.log(isWritten(new Local()));
        }
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        check(t, 7);
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Pause.here();
        t.log(lookup.lookupClass().getSimpleName());
        t.log((String) lookup.findStaticGetter(lookup.lookupClass(), "secret", String.class).invokeExact());
    }
}
