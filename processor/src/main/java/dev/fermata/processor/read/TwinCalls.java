package dev.fermata.processor.read;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Site;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.Receivers.Receiver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Turns a call of a suspending method into a call of the right twin, which must be the overload that the user chose.
 */
final class TwinCalls {
    private static final int LONGEST_SITE = 60;

    record Argument(Code code, TypeMirror type) {}

    /** A call as the user made it; {@code instantiated} has the inferred parameter types. */
    record Request(
            ExecutableElement method,
            Receiver receiver,
            List<Argument> arguments,
            ExecutableType instantiated,
            @Nullable Var result,
            Site site) {}

    private final Reading in;

    TwinCalls(Reading in) {
        this.in = in;
    }

    Code invocation(MethodInvocationTree tree) {
        ExecutableElement method = in.tree.method(tree);
        Receiver receiver =
                in.receivers.of(tree.getMethodSelect(), method, value -> in.operands.operand(value, Part.Saving.VALUE));
        if (receiver.kind() == Receivers.Kind.LOCAL) {
            throw new IllegalStateException("A suspension inside a local class");
        }
        boolean retyped = !method.getTypeParameters().isEmpty()
                || !rivals(method).isEmpty()
                || (receiver.kind() != Receivers.Kind.STATIC
                        && !((DeclaredType) Javac.owner(method).asType())
                                .getTypeArguments()
                                .isEmpty());
        List<Argument> arguments = new ArrayList<>();
        for (ExpressionTree argument : tree.getArguments()) {
            Part.Saving saving = retyped && in.tree.isPoly(argument) ? Part.Saving.TYPED : in.operands.saving(argument);
            arguments.add(new Argument(in.operands.operand(argument, saving), in.tree.type(argument)));
        }
        in.at = tree;
        Var result = method.getReturnType().getKind() == TypeKind.VOID ? null : in.variables.temporary(tree);
        return call(new Request(
                method,
                receiver,
                arguments,
                (ExecutableType) in.tree.type(tree.getMethodSelect()),
                result,
                site(tree, method)));
    }

    Code call(Request request) {
        ExecutableElement method = request.method();
        Receiver receiver = request.receiver();
        List<Argument> arguments = gathered(request);
        if (receiver.kind() != Receivers.Kind.STATIC) {
            arguments.add(
                    0,
                    new Argument(
                            receiver.object(),
                            receiver.kind() == Receivers.Kind.SUPER ? in.shared.host.asType() : receiver.type()));
        }
        ExecutableElement handWritten = in.dispatch.directTwin(method, receiver);
        List<TypeMirror> parameters = Signatures.erasedTwinParameters(in.javac, method);
        boolean inexact = arguments.size() > 1
                && arguments.stream()
                        .anyMatch(a -> TypeReader.mentions(a.type(), in.types::isCapture) || isRaw(a.type()));
        boolean erased =
                (inexact && isGeneric(method)) || rivals(method).stream().anyMatch(rival -> mayApply(arguments, rival));
        List<Code> codes = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            boolean isDirectReceiver = i == 0 && handWritten != null && receiver.kind() != Receivers.Kind.STATIC;
            codes.add(
                    erased
                            ? exactly(
                                    arguments.get(i),
                                    isDirectReceiver ? arguments.get(0).type() : parameters.get(i))
                            : arguments.get(i).code());
        }
        codes.add(erased ? continuationFor(method) : Code.of(Part.Slot.CONTINUATION));

        Code invocation;
        if (handWritten == null) {
            invocation = Code.of(in.dispatch.twin(method, receiver), "(", Code.join(", ", codes), ")");
        } else {
            Code object = receiver.kind() == Receivers.Kind.STATIC
                    ? null
                    : erased ? Code.of("(", codes.remove(0), ")") : codes.remove(0);
            invocation = in.calls.call(
                    handWritten,
                    new Receiver(receiver.kind(), object, receiver.type()),
                    in.accessors.isHidden(handWritten, in.at),
                    Code.EMPTY,
                    codes);
        }
        // Without a frame the call must satisfy the method's own throws clause, which erasure could widen.
        boolean forwardable = method.getThrownTypes().stream().noneMatch(t -> t.getKind() == TypeKind.TYPEVAR)
                || (!erased
                        && !method.isVarArgs()
                        && request.instantiated().getThrownTypes().stream().allMatch(in.types::isExact));
        Code call = Code.of(new Part.Call(invocation, request.result(), request.site(), forwardable));
        if (receiver.kind() == Receivers.Kind.STATIC && receiver.value() != null) {
            return Code.of(new Part.Sequence(
                    List.of(new Stmt.Evaluate(Code.of(Api.FRAMES, ".stored(", receiver.value(), ")"))), call));
        }
        return call;
    }

    /** A twin's array is not its last parameter, so variable arguments are gathered here. */
    private List<Argument> gathered(Request request) {
        List<Argument> arguments = new ArrayList<>(request.arguments());
        if (in.calls.spreads(
                request.method(), arguments.stream().map(Argument::type).toList())) {
            int last = request.method().getParameters().size() - 1;
            TypeMirror array = in.javac
                    .types()
                    .erasure(request.instantiated().getParameterTypes().get(last));
            List<Argument> elements = arguments.subList(last, arguments.size());
            Code creation = Code.of(
                    "new ",
                    in.types.erased(array),
                    " {",
                    Code.join(", ", elements.stream().map(Argument::code).toList()),
                    "}");
            elements.clear();
            arguments.add(new Argument(creation, array));
        }
        return arguments;
    }

    /** The erased parameters of the other methods that a call of this one's twin might select. */
    List<List<TypeMirror>> rivals(ExecutableElement method) {
        int arity = Signatures.erasedTwinParameters(in.javac, method).size();
        ExecutableElement own = Suspending.handWrittenTwin(in.javac, method);
        List<List<TypeMirror>> rivals = new ArrayList<>();
        for (TypeElement type : own == null ? Set.of(Javac.owner(method)) : in.javac.supertypes(Javac.owner(method))) {
            for (ExecutableElement other : ElementFilter.methodsIn(type.getEnclosedElements())) {
                if (!other.getSimpleName().equals(method.getSimpleName())
                        || other.equals(method)
                        || other.equals(own)
                        || (own == null && !Suspending.is(other))) {
                    continue;
                }
                List<TypeMirror> parameters = Signatures.erasedTwinParameters(in.javac, other);
                boolean takesContinuation = parameters.size() == arity + 1
                        && Stream.of("java.lang.Object", Suspending.CONTINUATION)
                                .anyMatch(name -> Javac.isNamed(parameters.get(arity), name));
                boolean overridden = in.javac.elements().overrides(method, other, Javac.owner(method))
                        || (own != null && in.javac.elements().overrides(own, other, Javac.owner(method)));
                if (!overridden && (takesContinuation || (parameters.size() == arity && Suspending.is(other)))) {
                    rivals.add(parameters.subList(0, arity));
                }
            }
        }
        return rivals;
    }

    private boolean mayApply(List<Argument> arguments, List<TypeMirror> parameters) {
        return IntStream.range(0, arguments.size())
                .allMatch(i -> in.javac.types().isAssignable(arguments.get(i).type(), parameters.get(i)));
    }

    private Code exactly(Argument argument, TypeMirror parameter) {
        TypeMirror erased = in.javac.types().erasure(parameter);
        if (in.javac.types().isSameType(argument.type(), erased)
                && !(argument.code().sole() instanceof Part.Operand o
                        && o.value().sole() instanceof Part.Call)) {
            return argument.code();
        }
        boolean simple = !(argument.code().sole() instanceof Part.Operand operand)
                || operand.value().sole() != null
                || operand.saving() == Part.Saving.TYPED;
        return Code.cast(in.types.erased(erased), simple ? argument.code() : Code.of("(", argument.code(), ")"));
    }

    /**
     * The continuation for a call with erased arguments. Its type must fit the wanted twin and make that the most
     * specific; for a result that is a free type variable, only an unknown type keeps the others out.
     */
    Code continuationFor(ExecutableElement method) {
        TypeMirror result = method.getReturnType();
        boolean isFree = result instanceof TypeVariable variable
                && method.getTypeParameters().contains(variable.asElement())
                && Javac.isNamed(variable.getUpperBound(), "java.lang.Object")
                && method.getParameters().stream()
                        .map(Element::asType)
                        .noneMatch(p -> p.getKind() != TypeKind.DECLARED
                                && TypeReader.mentions(p, t -> in.javac.types().isSameType(t, result)));
        if (isFree) {
            return Code.cast(Api.CONTINUATION.with(List.of(Type.Wildcard.ANY)), Part.Slot.CONTINUATION);
        }
        return Code.of(Api.FRAMES, ".<", in.types.erased(result).boxed(), ">expecting(", Part.Slot.CONTINUATION, ")");
    }

    private static boolean isGeneric(ExecutableElement method) {
        return !method.getTypeParameters().isEmpty()
                || (!Javac.is(method, Modifier.STATIC)
                        && !Javac.owner(method).getTypeParameters().isEmpty());
    }

    static boolean isRaw(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED
                && ((DeclaredType) type).getTypeArguments().size()
                        != Javac.element(type).getTypeParameters().size();
    }

    /** The call as a one-line comment can show it. A backslash could begin an escape there. */
    Site site(Tree tree, ExecutableElement method) {
        String text = in.text.raw(tree);
        boolean fits = text.length() <= LONGEST_SITE
                && text.chars().noneMatch(c -> c < ' ' || c == '\\')
                && SourceText.keepLines(text).equals(text);
        int position =
                tree instanceof MethodInvocationTree call ? in.text.end(call.getMethodSelect()) : in.text.start(tree);
        return new Site(in.text.line(position), fits ? text : method.getSimpleName() + "(...)");
    }
}
