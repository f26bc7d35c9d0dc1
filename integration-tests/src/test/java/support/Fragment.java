package support;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A piece of a random program: text and smaller fragments. Any fragment can be replaced by the simplest of its sort.
 */
record Fragment(Sort sort, List<Object> pieces) {
    enum Sort {
        STATEMENT(";"),
        INT("1"),
        LONG("1L"),
        BOOLEAN("f"),
        STRING("\"s\""),
        BOXED("boxed"),
        OBJECT("o");

        final String simplest;

        Sort(String simplest) {
            this.simplest = simplest;
        }
    }

    static Fragment of(Sort sort, Object... pieces) {
        return new Fragment(sort, List.of(pieces));
    }

    /** The fragments that differ from this one by one simplification, the boldest first. Some will not compile. */
    List<Fragment> simplifications() {
        List<Fragment> simpler = new ArrayList<>(List.of(of(sort, sort.simplest)));
        pieces.stream()
                .filter(piece -> piece instanceof Fragment child && child.sort == sort)
                .forEach(child -> simpler.add((Fragment) child));
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i) instanceof Fragment child) {
                for (Fragment replacement : child.simplifications()) {
                    List<Object> changed = new ArrayList<>(pieces);
                    changed.set(i, replacement);
                    simpler.add(new Fragment(sort, changed));
                }
            }
        }
        int length = toString().length();
        simpler.removeIf(candidate -> candidate.toString().length() >= length);
        return simpler;
    }

    @Override
    public String toString() {
        return pieces.stream().map(Object::toString).collect(Collectors.joining());
    }
}
