package dev.fermata.processor.facts;

import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the signature that a suspending method has in a companion. */
public final class Signatures {
    private Signatures() {}

    /** Also brings the method's type variables into the scope of {@code types}. */
    public static Signature of(Javac javac, TypeReader types, ExecutableElement method) {
        boolean isStatic = Javac.is(method, Modifier.STATIC);
        TypeElement owner = Javac.owner(method);
        List<TypeParameter> typeParameters = types.declare(
                isStatic ? null : owner,
                ((ExecutableType) method.asType()).getTypeVariables(),
                Stream.concat(method.getParameters().stream().map(Element::asType), Stream.of(method.getReturnType()))
                        .toList());
        List<Var> parameters = new ArrayList<>();
        if (!isStatic) {
            parameters.add(new Var("self", types.upward(owner.asType())));
        }
        Var yielder = null;
        for (VariableElement element : method.getParameters()) {
            Var parameter =
                    new Var(element.getSimpleName().toString(), types.upward(element.asType()), List.of(), null, true);
            parameters.add(parameter);
            yielder = element.equals(Suspending.yielder(method)) ? parameter : yielder;
        }
        return new Signature(
                method.getSimpleName().toString(),
                isPublic(method),
                typeParameters,
                parameters,
                method.isVarArgs(),
                types.upward(method.getReturnType()),
                method.getThrownTypes().stream().map(types::thrown).toList(),
                failure(javac, types, method.getThrownTypes()),
                yielder);
    }

    /** Whether code in another package may reach {@code member}. */
    public static boolean isPublic(Element member) {
        return Javac.is(member, Modifier.PUBLIC) || Javac.is(member, Modifier.PROTECTED);
    }

    /** Whether the array for the variable arguments of {@code method} has a type that javac cannot check. */
    public static boolean hasGenericVarargs(ExecutableElement method) {
        return method.isVarArgs()
                && TypeParts.mentions(
                        method.getParameters()
                                .get(method.getParameters().size() - 1)
                                .asType(),
                        type -> type.getKind() == TypeKind.TYPEVAR
                                || (type instanceof DeclaredType declared
                                        && !declared.getTypeArguments().isEmpty()));
    }

    /** The nearest common supertype of the checked exceptions in {@code thrown}. */
    public static Type failure(Javac javac, TypeReader types, List<? extends TypeMirror> thrown) {
        List<? extends TypeMirror> checked =
                thrown.stream().filter(t -> !javac.isUnchecked(t)).toList();
        if (checked.isEmpty()) {
            return Type.Named.of("java.lang", "RuntimeException");
        }
        TypeMirror common = checked.get(0);
        for (TypeMirror type : checked) {
            while (!javac.types().isSubtype(type, common)) {
                common = common.getKind() == TypeKind.TYPEVAR
                        ? javac.types().erasure(common)
                        : Javac.element(common).getSuperclass();
            }
        }
        return types.thrown(common);
    }

    /** The erased parameters of a method's static twin, without the continuation. */
    public static List<TypeMirror> erasedTwinParameters(Javac javac, ExecutableElement method) {
        Stream<Element> receiver = Javac.is(method, Modifier.STATIC) ? Stream.empty() : Stream.of(Javac.owner(method));
        return Stream.concat(receiver, method.getParameters().stream())
                .map(element -> javac.types().erasure(element.asType()))
                .toList();
    }

    /** The name by which the runtime knows {@code method}. */
    public static String key(Javac javac, ExecutableElement method) {
        return Convention.signature(
                method.getSimpleName().toString(),
                method.getParameters().stream()
                        .map(parameter -> typeName(javac, javac.types().erasure(parameter.asType())))
                        .toList());
    }

    /** An erased type as {@code Class.getTypeName} spells it. */
    public static String typeName(Javac javac, TypeMirror erased) {
        return switch (erased.getKind()) {
            case ARRAY -> typeName(javac, ((ArrayType) erased).getComponentType()) + "[]";
            case DECLARED ->
                javac.elements().getBinaryName(Javac.element(erased)).toString();
            default -> erased.getKind().name().toLowerCase(Locale.ROOT);
        };
    }
}
