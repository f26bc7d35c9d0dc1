package dev.fermata.linkage;

import dev.fermata.companions.Companions;
import dev.fermata.core.SuspendLambda;
import dev.fermata.written.AsWrittenMode;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.stream.Stream;

/**
 * Judges an ordinary lambda, which may have been made by code that ran as written. Nothing leads from its class to its
 * place in the source, so this goes by what the classes around it hold.
 */
final class WrittenLambdas {
    enum Verdict {
        /** It cannot be from such code. */
        PLAIN,
        /** It does not suspend, but belongs on the stack of code that runs as written, if that is what calls it. */
        FOLLOWS_ITS_CALLER,
        MAY_SUSPEND
    }

    private WrittenLambdas() {}

    /** The verdict holds for good: a lambda that exists before any code has run as written is from other code. */
    static Verdict of(Class<?> lambda) {
        if (!AsWrittenMode.mayHaveRun() || !GeneratedClasses.isLambda(lambda)) {
            return Verdict.PLAIN;
        }
        Class<?> outermost = lambda.getNestHost();
        if (Companions.around(outermost) != null) {
            // Of a companion's own code, only perform runs as written.
            return lambda.getInterfaces()[0].getName().equals("dev.fermata.SuspendRunnable")
                            && Stream.of(outermost.getDeclaredMethods()).anyMatch(Declaration::isMarked)
                    ? Verdict.MAY_SUSPEND
                    : Verdict.PLAIN;
        }
        Verdict verdict = Verdict.PLAIN;
        for (Class<?> type : outermost.getNestMembers()) {
            Lookup companion = Companions.of(type);
            if (companion != null && hasSuspendingLambdaLike(lambda, companion.lookupClass())) {
                return Verdict.MAY_SUSPEND;
            }
            verdict = companion == null ? verdict : Verdict.FOLLOWS_ITS_CALLER;
        }
        return verdict;
    }

    private static boolean hasSuspendingLambdaLike(Class<?> lambda, Class<?> companion) {
        return WithoutMachines.is(companion)
                || Stream.of(companion.getNestMembers())
                        .filter(SuspendLambda.class::isAssignableFrom)
                        .anyMatch(type ->
                                Stream.of(lambda.getInterfaces()).allMatch(face -> face.isAssignableFrom(type)));
    }
}
