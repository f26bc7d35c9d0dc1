package app;

import static dev.fermata.Coroutines.*;

import dev.fermata.annotation.Suspend;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.*;

/** Says for each of three classes whether its machine runs. */
public class WithAspectJ {
    @Aspect
    public static class Guard {
        @Before("execution(* app.WithAspectJ.Checked.*(..))")
        public void check() {}

        @Around("execution(* app.WithAspectJ.Wrapped.*(..))")
        public Object wrap(ProceedingJoinPoint call) throws Throwable {
            return call.proceed();
        }
    }

    static class Checked {
        @Suspend
        static void open() {
            delay(1);
        }
    }

    static class Wrapped {
        @Suspend
        static void open() {
            delay(1);
        }
    }

    static class Free {
        @Suspend
        static void open() {
            delay(1);
        }
    }

    static String attempt(Runnable call) {
        try {
            call.run();
            return "runs";
        } catch (LinkageError refusal) {
            return refusal.getMessage().replaceFirst(".*(woven by AspectJ).*machines of (\\S+) .*", "$2 $1");
        }
    }

    public static void main(String[] arguments) {
        System.out.println(attempt(() -> runBlocking(WithAspectJ_CheckedCoroutines.open())) + ", "
                + attempt(() -> runBlocking(WithAspectJ_WrappedCoroutines.open())) + ", "
                + attempt(() -> runBlocking(WithAspectJ_FreeCoroutines.open())));
    }
}
