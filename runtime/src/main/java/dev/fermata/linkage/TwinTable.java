package dev.fermata.linkage;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The twins of the instance methods of one class. Its companion registers the table when it is initialised. */
public abstract class TwinTable {
    private static final ClassValue<AtomicReference<@Nullable TwinTable>> TABLES = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable TwinTable> computeValue(Class<?> companion) {
            return new AtomicReference<>();
        }
    };

    /** For companions. */
    protected TwinTable() {}

    /** The twin for a signature such as {@code save(java.lang.String,int[])}, or null. */
    protected abstract @Nullable Twin twin(String signature);

    /** Makes this the table of the companion in which its class is nested. */
    public final void register() {
        TABLES.get(getClass().getNestHost()).set(this);
    }

    /** The twin that the companion of its class has for {@code method}, or null. */
    static @Nullable Twin find(Declaration method) {
        Class<?> companion = method.companion();
        TwinTable table = companion == null ? null : TABLES.get(companion).get();
        return table == null ? null : table.twin(method.signature());
    }
}
