package dev.fermata.linkage;

import static java.util.Objects.requireNonNull;

import dev.fermata.convention.Convention;
import dev.fermata.core.Continuation;
import dev.fermata.core.Result;
import java.security.CodeSource;
import org.jspecify.annotations.Nullable;

/** Small operations that Java source has no way to spell in place. */
public final class Frames {
    private static final ClassValue<Boolean> INITIALIZED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                Class.forName(type.getName(), true, type.getClassLoader());
                return true;
            } catch (ClassNotFoundException e) {
                throw new LinkageError("The loader of " + type + " no longer finds it", e);
            }
        }
    };

    private Frames() {}

    /**
     * The first thing that a companion does. It fails unless the companion follows this runtime's version of the calling
     * convention. Every version keeps this method as it is, so that any companion and any runtime can tell.
     */
    public static void requireRuntimeVersion(int version) {
        if (version != Convention.VERSION) {
            Class<?> companion = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                    .getCallerClass();
            CodeSource source = companion.getProtectionDomain().getCodeSource();
            throw new LinkageError(companion.getName() + (source == null ? "" : ", from " + source.getLocation() + ",")
                    + " follows version " + version + " of the calling convention, and this fermata-runtime version "
                    + Convention.VERSION
                    + ". Compile it again, with a fermata-processor of the same release as the runtime"
                    + (version > Convention.VERSION ? ", or upgrade fermata-runtime." : "."));
        }
    }

    /** Initialises {@code type}, as a static call or a {@code new} would. Always true, for a caller to remember. */
    public static boolean initialize(Class<?> type) {
        return INITIALIZED.get(type);
    }

    /**
     * Whether the receiver of a method that cannot be overridden is a Mockito mock or spy, whose stubs a machine or a
     * hand-written twin would pass by.
     *
     * @throws LinkageError as {@link #requireNoProxy} does
     */
    public static boolean isMock(Object receiver) {
        requireNoProxy(receiver);
        return Mocks.ARE_POSSIBLE && Mocks.is(receiver);
    }

    /**
     * Checks the receiver of a generator with a {@code Yielder} that cannot be overridden. No stub could emit to that.
     *
     * @throws LinkageError if it {@link #isMock}
     */
    public static void requireReal(Object receiver) {
        if (isMock(receiver)) {
            throw new LinkageError("The final generator " + callingTwin() + " was called on a Mockito mock or spy of "
                    + receiver.getClass().getName()
                    + ". Its state machine would run the real code and ignore the stubs."
                    + " Run the test with -Dfermata.asWritten=true.");
        }
    }

    /**
     * Checks the receiver of a private method, before its machine runs.
     *
     * @throws LinkageError if a {@link ProxyHandler} claims it, so that its fields are not the real object's
     */
    public static void requireNoProxy(Object receiver) {
        requireNonNull(receiver);
        if (Proxies.ARE_POSSIBLE && Proxies.of(receiver.getClass()) != null) {
            throw new LinkageError("The method " + callingTwin() + " was called on the proxy "
                    + receiver.getClass().getName()
                    + ", which cannot pass on a call of a final or private method, and whose own fields are empty."
                    + " Make the method neither final nor private.");
        }
    }

    private static String callingTwin() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> frame.getClassName().equals(Frames.class.getName()))
                        .findFirst())
                .orElseThrow()
                .getMethodName();
    }

    /** Does nothing. It lets a statement hold any expression. */
    public static void discard(@Nullable Object value) {}

    /** Always true. It lets a condition store a pattern variable. */
    public static boolean stored(@Nullable Object assignment) {
        return true;
    }

    /** Gives a generic result its type. Unlike after a cast, javac checks the value only where it needs that type. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public static <T extends @Nullable Object> T typed(@Nullable Object result) {
        return (T) result;
    }

    /** Gives an argument the type from which javac infers its own, where the parameter no longer does. */
    public static <T extends @Nullable Object> T as(T value) {
        return value;
    }

    /** Gives {@code continuation} the type that selects one of several overloaded twins. */
    @SuppressWarnings("unchecked")
    public static <T extends @Nullable Object> Continuation<T> expecting(Continuation<?> continuation) {
        return (Continuation<T>) continuation;
    }

    /** Closes the resource of a {@code try}, whose body threw {@code primary} unless that is null. */
    public static void close(@Nullable AutoCloseable resource, @Nullable Throwable primary) {
        if (resource == null) {
            return;
        }
        try {
            resource.close();
        } catch (Throwable thrown) {
            closeFailed(thrown, primary);
        }
    }

    /** Deals with what the closing of a resource has thrown, where the body threw {@code primary} unless that is null. */
    public static void closeFailed(Throwable thrown, @Nullable Throwable primary) {
        if (primary == null) {
            throw rethrow(thrown);
        }
        primary.addSuppressed(thrown);
    }

    /** Throws {@code thrown} as it is, whatever the caller declares. */
    public static RuntimeException rethrow(Throwable thrown) {
        Result.failure(thrown).getOrThrow();
        throw unreachable();
    }

    /** For the end of a body that javac cannot tell is never reached. */
    public static IllegalStateException unreachable() {
        return new IllegalStateException("A state machine ran past its end");
    }
}
