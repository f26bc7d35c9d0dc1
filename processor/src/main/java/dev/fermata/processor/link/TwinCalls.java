package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Turns a call of a suspending method into a call of the right twin, which must be the overload that the user chose. */
public final class TwinCalls {
    public record Argument(Code code, TypeMirror type) {}

    /** A call as the user made it; {@code instantiated} has the inferred parameter types. */
    public record Request(
            ExecutableElement method,
            Receiver receiver,
            List<Argument> arguments,
            ExecutableType instantiated,
            @Nullable Var result,
            Site site) {}

    private final Javac javac;
    private final TypeReader types;
    private final ClassObjects classes;
    private final Accessors accessors;
    private final PlainCalls plainCalls;
    private final Dispatch dispatch;

    public TwinCalls(
            Javac javac,
            TypeReader types,
            ClassObjects classes,
            Accessors accessors,
            PlainCalls plainCalls,
            Dispatch dispatch) {
        this.javac = javac;
        this.types = types;
        this.classes = classes;
        this.accessors = accessors;
        this.plainCalls = plainCalls;
        this.dispatch = dispatch;
    }

    public Code call(Request request) {
        Receiver receiver = request.receiver();
        ExecutableElement method = dispatch.lastingDeclaration(request.method(), receiver);
        List<Argument> arguments = gathered(request);
        if (receiver.kind() != Receiver.Kind.STATIC) {
            Receiver typed = dispatch.isSuperOpen(method, receiver) ? receiver : plainCalls.upcast(receiver, method);
            arguments.add(0, new Argument(typed.object(), receiver.objectType()));
        }
        boolean inexact = types.escapesBounds(receiver.type())
                || (arguments.size() > 1
                        && arguments.stream()
                                .anyMatch(
                                        a -> TypeParts.mentions(a.type(), types::isCapture) || Javac.isRaw(a.type())));
        boolean erased;
        Code invocation;
        if (dispatch.isSuperOpen(method, receiver)) {
            erased = inexact;
            invocation = superTwin(method, receiver, arguments, erased);
        } else {
            erased = (inexact && isGeneric(method))
                    || rivals(method).stream().anyMatch(rival -> mayApply(arguments, rival));
            invocation = twin(method, receiver, arguments, erased);
            ExecutableElement handWritten = dispatch.directTwin(method, receiver);
            if (!rivals(method).isEmpty() && (handWritten == null || !accessors.isHidden(handWritten))) {
                invocation = dispatch.checked(method, invocation);
            }
        }
        Code call = new Mark.Call(invocation, request.result(), request.site(), throwsNoMore(request, method, erased));
        return receiver.kind() == Receiver.Kind.STATIC && receiver.value() != null
                ? new Mark.Sequence(List.of(new Stmt.Evaluate(Api.frames("discard", receiver.object()))), call)
                : call;
    }

    /** Erasure, inference, an overridden declaration or a hand-written twin could each widen what the call throws. */
    private boolean throwsNoMore(Request request, ExecutableElement called, boolean erased) {
        ExecutableElement method = request.method();
        ExecutableElement handWritten = Suspending.handWrittenTwin(javac, called);
        // A call of a method that two interfaces declare throws only what both do.
        return called.getThrownTypes().stream().noneMatch(types.hidden()::areIn)
                && called.getThrownTypes().stream()
                        .allMatch(t -> declares(method, t)
                                && (t.getKind() == TypeKind.TYPEVAR
                                        || request.instantiated().getThrownTypes().stream()
                                                .anyMatch(seen -> javac.types().isSubtype(t, seen))))
                && (handWritten == null
                        || handWritten.getThrownTypes().stream()
                                .allMatch(t -> declares(called, t)
                                        || called.getThrownTypes().stream()
                                                .anyMatch(own -> own.toString().equals(t.toString()))))
                && (called.getThrownTypes().stream().noneMatch(t -> t.getKind() == TypeKind.TYPEVAR)
                        || (!erased
                                && !method.isVarArgs()
                                && method.getThrownTypes().stream().allMatch(t -> followsFromArguments(method, t))
                                && request.instantiated().getThrownTypes().stream()
                                        .allMatch(types::isExact)));
    }

    private boolean declares(ExecutableElement method, TypeMirror thrown) {
        return method.getThrownTypes().stream().anyMatch(own -> javac.types().isSubtype(thrown, own));
    }

    /**
     * The twin's call has neither the type arguments nor the target type of the user's. That is harmless if only a
     * lower bound from an argument can make {@code thrown} a checked exception.
     */
    private boolean followsFromArguments(ExecutableElement method, TypeMirror thrown) {
        if (!(thrown instanceof TypeVariable variable
                && method.getTypeParameters().contains(variable.asElement()))) {
            return true;
        }
        Predicate<TypeMirror> isIt =
                t -> t instanceof TypeVariable other && other.asElement().equals(variable.asElement());
        Predicate<TypeMirror> boundsIt = t ->
                t instanceof WildcardType w && w.getSuperBound() != null && TypeParts.mentions(w.getSuperBound(), isIt);
        return Stream.of("java.lang.Throwable", "java.lang.Exception")
                        .anyMatch(name -> Javac.isNamed(variable.getUpperBound(), name))
                && method.getParameters().stream().noneMatch(p -> TypeParts.mentions(p.asType(), boundsIt));
    }

    private Code twin(ExecutableElement method, Receiver receiver, List<Argument> arguments, boolean erased) {
        ExecutableElement handWritten = dispatch.directTwin(method, receiver);
        boolean isDirect = handWritten != null && receiver.kind() != Receiver.Kind.STATIC;
        List<TypeMirror> parameters = new ArrayList<>(Signatures.erasedTwinParameters(javac, method));
        if (isDirect) {
            parameters.set(0, arguments.get(0).type());
        }
        List<Code> codes = codes(arguments, parameters, erased);
        if (erased && !rivals(method).isEmpty()) {
            keepTypeArguments(method, codes);
        }
        Code continuation = handWritten == null
                ? Mark.Slot.CONTINUATION
                : Api.forHandWritten(javac.packageOf(handWritten), Mark.Slot.CONTINUATION);
        codes.add(erased ? continuationFor(method, continuation) : continuation);
        if (handWritten == null) {
            return dispatch.callTwin(method, receiver, codes);
        }
        Receiver target = receiver.with(isDirect ? codes.remove(0) : null);
        return plainCalls.call(handWritten, target, accessors.isHidden(handWritten), List.of(), codes);
    }

    /** Of two overloads, neither may be the more specific for raw arguments. */
    private void keepTypeArguments(ExecutableElement method, List<Code> codes) {
        int index = codes.size() - method.getParameters().size();
        for (Element parameter : method.getParameters()) {
            TypeMirror type = parameter.asType();
            if (!TypeParts.mentions(type, t -> t.getKind() == TypeKind.TYPEVAR)
                    && !javac.types().isSameType(type, javac.types().erasure(type))) {
                codes.set(index, codes.get(index).cast(types.upward(type)));
            }
            index++;
        }
    }

    private Code superTwin(ExecutableElement method, Receiver receiver, List<Argument> arguments, boolean erased) {
        List<TypeMirror> parameters = new ArrayList<>(List.of(receiver.objectType()));
        parameters.addAll(plainCalls.seenType(method, receiver, true).getParameterTypes());
        List<Code> codes = codes(arguments, parameters, erased);
        codes.add(Mark.Slot.CONTINUATION);
        return accessors.superTwin(method, receiver.with(codes.remove(0)), codes);
    }

    private List<Code> codes(List<Argument> arguments, List<TypeMirror> parameters, boolean erased) {
        List<Code> codes = new ArrayList<>();
        for (Argument argument : arguments) {
            codes.add(erased ? exactly(argument, parameters.get(codes.size())) : argument.code());
        }
        return codes;
    }

    /** A twin's array is not its last parameter, so variable arguments are gathered here. */
    private List<Argument> gathered(Request request) {
        List<Argument> arguments = new ArrayList<>(request.arguments());
        if (Invocation.spreads(
                javac, request.method(), arguments.stream().map(Argument::type).toList())) {
            int last = request.method().getParameters().size() - 1;
            gather(arguments, last, request.instantiated().getParameterTypes().get(last));
        }
        return arguments;
    }

    /** Replaces the arguments from {@code first} on by one array of this type. */
    public void gather(List<Argument> arguments, int first, TypeMirror array) {
        List<Argument> elements = arguments.subList(first, arguments.size());
        Code creation =
                classes.array(array, elements.stream().map(Argument::code).toList());
        elements.clear();
        arguments.add(new Argument(creation, javac.types().erasure(array)));
    }

    /** Whether the twin's call would infer the type of an argument otherwise than the user's did. */
    public boolean retypesArguments(ExecutableElement method, Receiver receiver) {
        ExecutableElement called = dispatch.lastingDeclaration(method, receiver);
        return !called.getTypeParameters().isEmpty()
                || types.hidden().areIn(called.asType())
                || !rivals(called).isEmpty()
                || (receiver.kind() != Receiver.Kind.STATIC && isOfGenericClass(called))
                || (receiver.subclass() != null
                        && !receiver.subclass().getTypeParameters().isEmpty());
    }

    /** The erased parameters of the other methods that a call of this one's twin might select. */
    private List<List<TypeMirror>> rivals(ExecutableElement method) {
        int arity = Signatures.erasedTwinParameters(javac, method).size();
        ExecutableElement own = Suspending.handWrittenTwin(javac, method);
        TypeElement owner = Javac.owner(method);
        List<List<TypeMirror>> rivals = new ArrayList<>();
        for (TypeElement type : own == null ? Set.of(owner) : javac.supertypes(owner)) {
            for (ExecutableElement other : ElementFilter.methodsIn(type.getEnclosedElements())) {
                if (!other.getSimpleName().equals(method.getSimpleName())
                        || other.equals(method)
                        || other.equals(own)
                        || (own == null && !Suspending.is(other))) {
                    continue;
                }
                List<TypeMirror> parameters = Signatures.erasedTwinParameters(javac, other);
                boolean takesContinuation = parameters.size() == arity + 1
                        && Stream.of("java.lang.Object", Suspending.CONTINUATION)
                                .anyMatch(name -> Javac.isNamed(parameters.get(arity), name));
                boolean overridden = javac.elements().overrides(method, other, owner)
                        || (own != null && javac.elements().overrides(own, other, owner));
                if (!overridden && (takesContinuation || (parameters.size() == arity && Suspending.is(other)))) {
                    rivals.add(parameters.subList(0, arity));
                }
            }
        }
        return rivals;
    }

    private boolean mayApply(List<Argument> arguments, List<TypeMirror> parameters) {
        return IntStream.range(0, arguments.size())
                .allMatch(i -> javac.types()
                        .isAssignable(arguments.get(i).type(), types.hidden().erasureOfStandIn(parameters.get(i))));
    }

    private Code exactly(Argument argument, TypeMirror parameter) {
        TypeMirror erased = javac.types().erasure(parameter);
        boolean isOutcome = argument.code() instanceof Mark.Operand operand && operand.value() instanceof Mark.Call;
        return javac.types().isSameType(argument.type(), erased) && !isOutcome
                ? argument.code()
                : argument.code().cast(types.erased(erased));
    }

    /**
     * The continuation for a call with erased arguments. Its type must fit the wanted twin and make that the most
     * specific; for a result that is a free type variable, only an unknown type keeps the others out.
     */
    private Code continuationFor(ExecutableElement method, Code continuation) {
        TypeMirror result = method.getReturnType();
        boolean isFree = result instanceof TypeVariable variable
                && method.getTypeParameters().contains(variable.asElement())
                && Javac.isNamed(variable.getUpperBound(), "java.lang.Object")
                && method.getParameters().stream()
                        .map(Element::asType)
                        .noneMatch(p -> p.getKind() != TypeKind.DECLARED
                                && TypeParts.mentions(p, t -> javac.types().isSameType(t, result)));
        return isFree
                ? continuation.cast(Api.ANY_CONTINUATION)
                : new Syntax.Call(
                        Api.FRAMES.use(),
                        List.of(types.erased(result).boxed().use()),
                        "expecting",
                        List.of(continuation));
    }

    private boolean isGeneric(ExecutableElement method) {
        return !method.getTypeParameters().isEmpty()
                || types.hidden().areIn(method.asType())
                || (!Javac.is(method, Modifier.STATIC) && isOfGenericClass(method));
    }

    private static boolean isOfGenericClass(ExecutableElement method) {
        return TypeParts.mentions(Javac.owner(method).asType(), type -> type.getKind() == TypeKind.TYPEVAR);
    }
}
