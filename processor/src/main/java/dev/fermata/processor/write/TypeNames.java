package dev.fermata.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.TypeParameter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The model's types as JavaPoet's. */
final class TypeNames {
    private static final Map<String, TypeName> PRIMITIVES = Stream.of(
                    TypeName.VOID,
                    TypeName.BOOLEAN,
                    TypeName.BYTE,
                    TypeName.SHORT,
                    TypeName.CHAR,
                    TypeName.INT,
                    TypeName.LONG,
                    TypeName.FLOAT,
                    TypeName.DOUBLE)
            .collect(Collectors.toUnmodifiableMap(TypeName::toString, type -> type));

    private TypeNames() {}

    static TypeName of(Type type) {
        if (type instanceof Type.Primitive primitive) {
            return requireNonNull(PRIMITIVES.get(primitive.keyword()));
        } else if (type instanceof Type.Array array) {
            return ArrayTypeName.of(of(array.component()));
        } else if (type instanceof Type.Variable variable) {
            return TypeVariableName.get(variable.name());
        } else if (type instanceof Type.Wildcard wildcard) {
            return wildcard.isUpper()
                    ? WildcardTypeName.subtypeOf(of(wildcard.bound()))
                    : WildcardTypeName.supertypeOf(of(wildcard.bound()));
        }
        Type.Named named = (Type.Named) type;
        List<TypeName> arguments = of(named.arguments());
        if (named.owner() != null && of(named.owner()) instanceof ParameterizedTypeName owner) {
            return owner.nestedClass(named.simpleName(), arguments);
        }
        return arguments.isEmpty()
                ? raw(named)
                : ParameterizedTypeName.get(raw(named), arguments.toArray(TypeName[]::new));
    }

    static List<TypeName> of(List<Type> types) {
        return types.stream().map(TypeNames::of).toList();
    }

    static ClassName raw(Type.Named type) {
        List<String> names = type.names();
        return ClassName.get(
                type.packageName(), names.get(0), names.subList(1, names.size()).toArray(String[]::new));
    }

    static List<TypeVariableName> declare(List<TypeParameter> parameters) {
        return parameters.stream()
                .map(p -> TypeVariableName.get(p.name(), of(p.bounds()).toArray(TypeName[]::new)))
                .toList();
    }

    /** The type of a twin's last parameter. */
    static TypeName continuation(Type result) {
        return of(Api.CONTINUATION.with(List.of(new Type.Wildcard(result.boxed(), false))));
    }
}
