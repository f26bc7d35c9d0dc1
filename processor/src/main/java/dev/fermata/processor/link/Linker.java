package dev.fermata.processor.link;

import com.sun.source.tree.Tree;
import dev.fermata.processor.facts.Cursor;
import dev.fermata.processor.facts.TypeReader;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/** All that it takes to write calls for one method of the user's. */
public record Linker(
        Cursor cursor,
        TypeReader types,
        ClassObjects classes,
        Accessors accessors,
        PlainCalls plainCalls,
        Dispatch dispatch,
        TwinCalls twinCalls) {
    public static Linker of(CompanionScope scope, ExecutableElement method) {
        return of(scope, scope.javac.trees().getTree(method), method.getReturnType());
    }

    /** For code that is made up, and whose refusals point at {@code place}. */
    public static Linker of(CompanionScope scope, Tree place, TypeMirror returns) {
        Cursor cursor = new Cursor(scope.text, place, returns);
        TypeReader types = scope.types(cursor::at);
        ClassObjects classes = new ClassObjects(scope, types);
        Accessors accessors = new Accessors(scope, types);
        PlainCalls plainCalls = new PlainCalls(scope, types, accessors);
        Dispatch dispatch = new Dispatch(scope, types, cursor, accessors, plainCalls);
        TwinCalls twinCalls = new TwinCalls(scope.javac, types, classes, accessors, plainCalls, dispatch);
        return new Linker(cursor, types, classes, accessors, plainCalls, dispatch, twinCalls);
    }
}
