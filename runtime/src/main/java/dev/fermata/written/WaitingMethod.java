package dev.fermata.written;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.debug.Stacks;
import dev.fermata.debug.Traces;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stands for a method that waits on a strand, so that dumps and traces show it as they would its machine. */
final class WaitingMethod extends ContinuationImpl {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final Pattern LAMBDA = Pattern.compile("lambda\\$(.+)\\$\\d+");

    private final StackTraceElement place;

    private WaitingMethod(StackTraceElement place, Continuation<?> completion) {
        super(completion);
        this.place = place;
    }

    /** The user's methods that the innermost {@link WrittenFrame} is running on this stack, innermost first. */
    static List<StackTraceElement> onThisStack() {
        return WALKER.walk(frames -> frames.takeWhile(frame -> frame.getDeclaringClass() != Strand.class
                        || !frame.getMethodName().equals("outcomeOf"))
                .filter(frame -> Stacks.isUsers(frame.getDeclaringClass()))
                .limit(Traces.MOST_CALLERS)
                .map(frame -> new StackTraceElement(
                        frame.getClassName(),
                        LAMBDA.matcher(frame.getMethodName()).replaceFirst("$1"),
                        frame.getFileName(),
                        frame.getLineNumber()))
                .toList());
    }

    /** The continuation that leads through {@code places} to {@code frame}. */
    static Continuation<@Nullable Object> chain(List<StackTraceElement> places, ContinuationImpl frame) {
        ContinuationImpl innermost = frame;
        for (int i = places.size() - 1; i >= 0; i--) {
            innermost = new WaitingMethod(places.get(i), innermost);
        }
        return innermost;
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) {
        return unwrap(result);
    }

    @Override
    public StackTraceElement stackTraceElement() {
        return place;
    }
}
