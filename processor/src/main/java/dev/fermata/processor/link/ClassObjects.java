package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.query.Javac;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/** Class literals and new arrays, also of a class that the companion may not name. */
public final class ClassObjects {
    private final CompanionScope scope;
    private final TypeReader types;

    ClassObjects(CompanionScope scope, TypeReader types) {
        this.scope = scope;
        this.types = types;
    }

    /** The {@code Class} of the erasure of {@code type}. A hidden one is loaded when this code first runs. */
    public Code of(TypeMirror type) {
        if (!scope.hidden.erasesToOne(type)) {
            return types.erased(type).classLiteral();
        }
        TypeMirror erased = scope.javac.types().erasure(type);
        if (erased instanceof ArrayType array) {
            return of(array.getComponentType()).call("arrayType");
        }
        TypeElement hidden = Javac.element(erased);
        Companion.Accessor<Body> holder = scope.accessor(
                hidden,
                hidden.getSimpleName() + "Type",
                "The class {@code " + hidden.getSimpleName() + "}, which this class may not name.");
        Code found = scope.link().call("type", Code.literal(Signatures.typeName(scope.javac, erased)));
        holder.handles().putIfAbsent("CLASS", new Companion.Field<>("CLASS", Api.ANY_CLASS, found));
        return scope.name.nested(holder.name()).use().field("CLASS");
    }

    /** A new array of the erasure of {@code array}. */
    public Code array(TypeMirror array, List<Code> elements) {
        if (!scope.hidden.erasesToOne(array)) {
            return new Syntax.NewArray(types.erased(array), elements);
        }
        return Api.privateTypes(
                types.erased(array),
                "arrayOf",
                of(((ArrayType) array).getComponentType()),
                new Syntax.NewArray(new Type.Array(Type.OBJECT), elements));
    }

    /** A new array of a hidden class, with the lengths of its first dimensions. */
    public Code emptyArray(TypeMirror array, List<Code> lengths) {
        TypeMirror element = array;
        for (int i = 0; i < lengths.size(); i++) {
            element = ((ArrayType) element).getComponentType();
        }
        return Api.privateTypes(
                types.erased(array),
                "newArray",
                Stream.concat(Stream.of(of(element)), lengths.stream()).toArray(Code[]::new));
    }
}
