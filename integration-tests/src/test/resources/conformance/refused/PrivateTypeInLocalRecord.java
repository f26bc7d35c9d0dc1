package cases.refused;

import dev.fermata.annotation.Suspend;
import support.Pause;

// No type variable of the method can stand for Part in a static class.
public class PrivateTypeInLocalRecord {
    private record Part() {}

    @Suspend
    static Object row() {
        record Row(Part part) {} // refused: fermata:unnameable-type
        return new Row(Pause.at(new Part()));
    }
}
