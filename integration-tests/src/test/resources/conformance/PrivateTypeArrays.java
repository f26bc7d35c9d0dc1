package cases;

import dev.fermata.annotation.Suspend;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import support.Pause;
import support.Trace;

// Arrays, casts and class literals of a private class have that class when the program runs.
public class PrivateTypeArrays {
    private record Part(int number) implements Comparable<Part> {
        @Override
        public int compareTo(Part other) {
            return other.number - number;
        }
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    static <T> T[] all(T... values) {
        return values;
    }

    private static int sum(Part... parts) {
        return Arrays.stream(parts).mapToInt(Part::number).sum();
    }

    @Suspend
    static int count(Part... parts) {
        return Pause.at(parts).length;
    }

    @Suspend
    static void run(Trace t) {
        Part[] parts = {new Part(1), Pause.at(new Part(2)), null};
        Part[][] grid = new Part[Pause.at(2)][];
        Part[][] nested = {{parts[0]}, {}};
        parts[2] = new Part(Pause.at(3));
        Arrays.sort(parts);
        t.log(Arrays.toString(parts) + grid.getClass().getSimpleName() + nested[1].getClass().getSimpleName());
        t.log(all(parts[0], Pause.at(parts[1])).getClass().getSimpleName());
        t.log(sum() + " " + sum(parts) + " " + sum(parts[0], Pause.at(parts[1])) + " " + count(parts[0], parts[0]));
        t.log(Stream.of(parts).toArray(Part[]::new).getClass() == Part[].class);
        t.log(List.of(parts).toArray(new Part[0]).clone().length);
        Object any = Pause.at(parts);
        t.log(any instanceof Part[] && !(any instanceof Part) && ((Part[]) any)[0].number == 3);
        Class<? extends Part> type = parts[0].getClass();
        t.log(type == Part.class && Part.class.cast(parts[1]).number() == 2);
        try {
            t.log((Part) any);
        } catch (ClassCastException e) {
            t.log("no part");
        }
        try {
            ((Object[]) any)[0] = "text";
        } catch (ArrayStoreException e) {
            t.log("no text");
        }
        for (Part part : parts) t.log(Pause.at(part).number);
    }
}
