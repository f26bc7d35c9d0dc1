package cases;

import dev.fermata.annotation.Suspend;
import java.io.Serializable;
import support.Pause;
import support.Trace;

// A serializable local class that captures a variable can be serialized.
public class SerializableLocalClass {
    @Suspend
    static void run(Trace t) throws Throwable {
        int base = Pause.at(1);
        class Local implements Serializable {
            private static final long serialVersionUID = 1;

            int value() { return base; }
        }
        new java.io.ObjectOutputStream(new java.io.ByteArrayOutputStream()).writeObject(new Local());
        t.log("written");
    }
}
