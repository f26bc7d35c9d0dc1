package dev.fermata.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.model.TypeParameter;
import java.util.Arrays;
import java.util.List;

/** Hands types to JavaPoet already spelt, so that it lays declarations out and decides nothing. */
final class TypeNames {
    private final Imports imports;

    TypeNames(Imports imports) {
        this.imports = imports;
    }

    TypeName of(Type type) {
        return type instanceof Type.Array array
                ? ArrayTypeName.of(of(array.component()))
                : TypeVariableName.get(imports.spell(type));
    }

    List<TypeName> of(List<Type> types) {
        return types.stream().map(this::of).toList();
    }

    /** An annotation of {@code java.lang}. */
    AnnotationSpec.Builder annotation(String simpleName) {
        String[] words = imports.spell(Type.Named.of("java.lang", simpleName)).split("\\.", -1);
        return AnnotationSpec.builder(ClassName.get("", words[0], Arrays.copyOfRange(words, 1, words.length)));
    }

    List<TypeVariableName> declare(List<TypeParameter> parameters) {
        return parameters.stream()
                .map(p -> TypeVariableName.get(p.name(), of(p.bounds()).toArray(TypeName[]::new)))
                .toList();
    }
}
