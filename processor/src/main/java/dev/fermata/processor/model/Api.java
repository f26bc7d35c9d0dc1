package dev.fermata.processor.model;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import java.util.List;

/** The types and methods of the runtime that generated code names. */
public final class Api {
    public static final Type.Named BLOCK = Type.Named.of("dev.fermata", "Block");
    public static final Type.Named SEQUENCE = Type.Named.of("dev.fermata", "Sequence");
    public static final Type.Named YIELDER = Type.Named.of("dev.fermata", "Yielder");
    public static final Type.Named CONTINUATION = Type.Named.of("dev.fermata.core", "Continuation");
    public static final Type.Named ANY_CONTINUATION = CONTINUATION.with(List.of(Type.Wildcard.ANY));
    public static final Type.Named CONTINUATION_IMPL = Type.Named.of("dev.fermata.core", "ContinuationImpl");
    public static final Type.Named SUSPEND_LAMBDA = Type.Named.of("dev.fermata.core", "SuspendLambda");
    public static final Type.Named INTRINSICS = Type.Named.of("dev.fermata.core", "Intrinsics");
    public static final Type.Named MISSING_MACHINE = Type.Named.of("dev.fermata.core", "MissingStateMachineError");
    public static final Type.Named FRAMES = Type.Named.of("dev.fermata.linkage", "Frames");
    public static final Type.Named GENERATOR_CALL = Type.Named.of("dev.fermata.linkage", "GeneratorCall");
    public static final Type.Named MEMBERS = Type.Named.of("dev.fermata.linkage", "Members");
    public static final Type.Named TWIN = Type.Named.of("dev.fermata.linkage", "Twin");
    public static final Type.Named TWIN_TABLE = Type.Named.of("dev.fermata.linkage", "TwinTable");
    public static final Type.Named VIRTUAL_CALL = Type.Named.of("dev.fermata.linkage", "VirtualCall");

    /** Every companion with a frame imports this name, and no variable may take it. */
    public static final String SUSPENDED = "COROUTINE_SUSPENDED";

    private static final Type.Named OBJECTS = Type.Named.of("java.util", "Objects");

    private Api() {}

    /** The type of a twin's last parameter. */
    public static Type.Named continuationOf(Type result) {
        return CONTINUATION.with(List.of(new Type.Wildcard(result.boxed(), false)));
    }

    public static Code typed(Type type, Code value) {
        return new Syntax.Call(FRAMES.use(), List.of(type.use()), "typed", List.of(value));
    }

    public static Code nonNull(Code value) {
        return OBJECTS.use().call("requireNonNull", value);
    }

    /** A call of a method of {@code Frames}. */
    public static Code frames(String method, Code... arguments) {
        return FRAMES.use().call(method, arguments);
    }

    /** Runs {@code body}, and throws what it throws, whatever the method around it declares. */
    public static Stmt rethrowing(List<Stmt> body) {
        Var thrown = new Var("thrown", Type.THROWABLE);
        List<Stmt> rethrow = List.of(new Stmt.Throw(frames("rethrow", thrown.read())));
        return new Stmt.Try(body, List.of(new Stmt.Catch(Type.THROWABLE.use(), thrown, rethrow)), null);
    }
}
