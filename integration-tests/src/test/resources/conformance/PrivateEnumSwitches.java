package cases;

import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import support.Pause;
import support.Trace;

// Every form of switch over a private enum, and its use in collections, overrides and local classes.
public class PrivateEnumSwitches {
    private enum Level {
        LOW,
        MID {
            @Override
            int weight() {
                return 5;
            }

            @Override
            public String toString() {
                return "LOW";
            }
        },
        HIGH;

        static final int LIMIT = 3;

        int weight() {
            return ordinal();
        }
    }

    static class Base {
        @Suspend
        Level next(Level level) {
            return Level.values()[(Pause.at(level).ordinal() + 1) % Level.LIMIT];
        }
    }

    static class Twice extends Base {
        @Override
        @Suspend
        Level next(Level level) {
            return super.next(super.next(level));
        }
    }

    @Suspend
    static void run(Trace t) {
        Map<Level, Integer> seen = new EnumMap<>(Level.class);
        for (Level level : EnumSet.allOf(Level.class)) {
            t.log(switch (level) {
                case LOW -> 1;
                case MID, HIGH -> 2;
            });
            t.log(switch (Pause.at(level)) {
                case LOW: yield Pause.at("l");
                case MID:
                case HIGH: yield "mh";
            });
            switch (level) {
                case LOW:
                    t.log(Pause.at("low"));
                    break;
                default:
                    t.log("not low");
            }
            for (Base base : List.of(new Base(), new Twice())) seen.merge(base.next(level), level.weight(), Integer::sum);
        }
        class Tally {
            int of(Level level) {
                return seen.get(level);
            }
        }
        Tally tally = new Tally();
        Pause.here();
        List<Level> sorted = new ArrayList<>(seen.keySet());
        sorted.sort(new Comparator<Level>() {
            @Override
            public int compare(Level one, Level other) {
                return tally.of(one) - tally.of(other);
            }
        });
        t.log(sorted.stream().map(Level::name).collect(Collectors.joining()) + Collections.max(sorted));
        Object any = Pause.at(sorted.get(0));
        if (!(any instanceof Level found)) throw new AssertionError();
        Pause.here();
        found = found == Level.LOW ? Level.HIGH : found;
        t.log(found);
        Level none = Pause.at(null);
        try {
            switch (none) {
                default -> t.log("wrong");
            }
        } catch (NullPointerException e) {
            t.log("null");
        }
    }
}
