package dev.fermata.processor.model;

import dev.fermata.processor.code.Type;
import java.util.List;

/** The declaration of a type variable. */
public record TypeParameter(String name, List<Type> bounds) {
    public static List<Type> variables(List<TypeParameter> parameters) {
        return parameters.stream()
                .<Type>map(parameter -> new Type.Variable(parameter.name()))
                .toList();
    }
}
