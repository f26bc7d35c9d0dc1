package dev.fermata.processor.link;

import dev.fermata.processor.facts.Cursor;
import dev.fermata.processor.facts.TypeReader;
import javax.lang.model.element.ExecutableElement;

/** All that it takes to write calls for one method of the user's. */
public record Linker(
        Cursor cursor,
        TypeReader types,
        Accessors accessors,
        PlainCalls plainCalls,
        Dispatch dispatch,
        TwinCalls twinCalls) {
    public static Linker of(CompanionScope scope, ExecutableElement method) {
        Cursor cursor = new Cursor(scope.text, scope.javac.trees().getTree(method), method.getReturnType());
        TypeReader types = scope.types(cursor::at);
        Accessors accessors = new Accessors(scope, types);
        PlainCalls plainCalls = new PlainCalls(scope, types, accessors);
        Dispatch dispatch = new Dispatch(scope, types, cursor, accessors, plainCalls);
        TwinCalls twinCalls = new TwinCalls(scope.javac, types, accessors, plainCalls, dispatch);
        return new Linker(cursor, types, accessors, plainCalls, dispatch, twinCalls);
    }
}
