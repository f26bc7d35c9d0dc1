package dev.fermata.carried;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that the carried thread-locals had at one moment. A library that throws when it is asked cannot stop a
 * coroutine or the other variables: its failure goes to the thread's handler.
 */
public final class CarriedValues {
    /** What a new thread has. */
    public static final CarriedValues NONE = new CarriedValues(new CarriedVariable[0], new Object[0]);

    private static final @Nullable MicrometerRegistry MICROMETER =
            MicrometerRegistry.isPresent() ? new MicrometerRegistry() : null;
    private static final List<CarriedVariable> LIBRARIES = LibraryVariables.find();
    private static final boolean HAS_LIBRARIES = MICROMETER != null || !LIBRARIES.isEmpty();

    /** Whether a {@code CoroutineLocal} has been made. Whoever can reach one sees the write. */
    private static boolean hasLocals;

    /** All but Micrometer's, which go in front. */
    private static volatile CarriedVariable[] others = LIBRARIES.toArray(new CarriedVariable[0]);

    private static volatile CarriedVariable[] known = others;

    static {
        if (HAS_LIBRARIES) {
            capture(); // A library that has not been used yet reads its configuration now, and never in a later turn.
        }
    }

    private final CarriedVariable[] variables;
    private final @Nullable Object[] values;

    private CarriedValues(CarriedVariable[] variables, @Nullable Object[] values) {
        this.variables = variables;
        this.values = values;
    }

    /** False while the program has nothing to carry, so that nothing need be done. */
    public static boolean areInUse() {
        return HAS_LIBRARIES || hasLocals;
    }

    static synchronized void noteLocal() {
        if (!hasLocals) {
            CarriedVariable[] all = Arrays.copyOf(others, others.length + 1);
            all[others.length] = new LocalValues();
            others = all;
            hasLocals = true;
        }
    }

    /** Ends a turn that began before there was anything to carry, but may have made the first {@code CoroutineLocal}. */
    public static void clearFirstLocals() {
        if (hasLocals) {
            LocalValues.clear();
        }
    }

    private static CarriedVariable[] variables() {
        if (MICROMETER == null) {
            return others;
        }
        CarriedVariable[] before = known;
        CarriedVariable[] now = MICROMETER.inFrontOf(others, before);
        if (now != before) {
            known = now;
        }
        return now;
    }

    /** Those of this thread. */
    public static CarriedValues capture() {
        CarriedVariable[] variables = variables();
        @Nullable Object[] values = new Object[variables.length];
        for (int i = 0; i < variables.length; i++) {
            try {
                values[i] = variables[i].get();
            } catch (Throwable failure) {
                report(failure);
            }
        }
        return new CarriedValues(variables, values);
    }

    /** Gives this thread these values and no others. */
    public Installation install() {
        return new Installation(this);
    }

    /** These values, but each variable that differs between {@code outside} and {@code inside} as it is outside. */
    public CarriedValues reverting(CarriedValues outside, CarriedValues inside) {
        @Nullable Object[] merged = values.clone();
        for (int i = 0; i < variables.length; i++) {
            if (!Objects.equals(outside.valueOf(variables, i), inside.valueOf(variables, i))) {
                merged[i] = outside.valueOf(variables, i);
            }
        }
        return new CarriedValues(variables, merged);
    }

    private @Nullable Object valueOf(CarriedVariable[] list, int index) {
        int own = list == variables ? index : Arrays.asList(variables).indexOf(list[index]);
        return own < 0 ? null : values[own];
    }

    private static void report(Throwable failure) {
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable ignored) {
            // There is no one left to tell.
        }
    }

    /** Some values on a thread, with what they have replaced. */
    public static final class Installation {
        private final CarriedValues installed;
        private final CarriedVariable[] variables = variables();

        /** For each variable, its value before and then the receipt of its {@code set}. */
        private final @Nullable Object[] replaced = new Object[2 * variables.length];

        private Installation(CarriedValues installed) {
            this.installed = installed;
            for (int i = 0; i < variables.length; i++) {
                try {
                    Object value = installed.valueOf(variables, i);
                    if ((replaced[2 * i] = variables[i].get()) != value) {
                        replaced[2 * i + 1] = variables[i].set(value);
                    }
                } catch (Throwable failure) {
                    report(failure);
                }
            }
        }

        /** What the thread had before. */
        public CarriedValues replaced() {
            @Nullable Object[] values = new Object[variables.length];
            Arrays.setAll(values, i -> replaced[2 * i]);
            return new CarriedValues(variables, values);
        }

        /** Leaves the thread as it was found, whatever has been set since. */
        public void undo() {
            if (variables.length == 0 || !(variables[variables.length - 1] instanceof LocalValues)) {
                clearFirstLocals();
            }
            for (int i = variables.length - 1; i >= 0; i--) {
                try {
                    Object before = replaced[2 * i];
                    Object value = installed.valueOf(variables, i);
                    if (before != value) {
                        variables[i].undo(before, value, replaced[2 * i + 1]);
                    } else if (variables[i].get() != before) {
                        variables[i].set(before);
                    }
                } catch (Throwable failure) {
                    report(failure);
                }
            }
        }
    }
}
