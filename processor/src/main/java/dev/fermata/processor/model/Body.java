package dev.fermata.processor.model;

import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import java.util.List;
import java.util.Set;

/**
 * The body of a method or lambda, as it was read.
 *
 * @param frameName what to call its frame class, if it needs one; empty for a body of ours that only passes a call on
 * @param thrown what javac will find that its statements throw, or {@code Throwable} if that is not sure
 * @param words every identifier in its source, which made-up names avoid
 */
public record Body(
        String frameName,
        Origin origin,
        List<Var> parameters,
        Type returns,
        List<Type> thrown,
        List<Stmt> statements,
        Set<String> words) {
    /** Where a body stands in the user's source; {@code type} is a binary name. */
    public record Origin(String type, String method, String file, int line) {}
}
