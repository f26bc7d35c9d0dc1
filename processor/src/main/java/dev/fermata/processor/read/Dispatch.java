package dev.fermata.processor.read;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.Receivers.Receiver;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds where the twin of a method is, and writes the twins that only choose among overrides. */
final class Dispatch {
    /** Added to a twin's name for the one that passes overrides by, as {@code super} does. */
    static final String OWN = "$own";

    private final Reading in;

    Dispatch(Reading in) {
        this.in = in;
    }

    /** The hand-written twin, if calling it is sure to reach the most specific override; else null. */
    @Nullable
    ExecutableElement directTwin(ExecutableElement method, Receiver receiver) {
        ExecutableElement twin = Suspending.handWrittenTwin(in.javac, method);
        return twin != null
                        && (receiver.kind() == Receivers.Kind.SUPER
                                || !Suspending.isOverridable(method)
                                || overridesAreHandWritten(Javac.owner(method), method))
                ? twin
                : null;
    }

    private boolean overridesAreHandWritten(TypeElement type, ExecutableElement method) {
        boolean own = ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(other -> in.javac.elements().overrides(other, method, type))
                .allMatch(other -> Suspending.handWrittenTwin(in.javac, other) != null);
        boolean closed = Javac.is(type, Modifier.FINAL)
                || (Javac.is(type, Modifier.SEALED)
                        && type.getPermittedSubclasses().stream()
                                .allMatch(sub -> sub.getKind() == TypeKind.DECLARED
                                        && overridesAreHandWritten(Javac.element(sub), method)));
        return own && closed;
    }

    /** The qualified name of the static twin to call. */
    Code twin(ExecutableElement method, Receiver receiver) {
        TypeElement owner = Javac.owner(method);
        TypeElement companion = Suspending.isHidden(owner)
                ? null
                : in.javac.elements().getTypeElement(Suspending.qualifiedCompanionName(in.javac, owner));
        String name = method.getSimpleName()
                + (receiver.kind() == Receivers.Kind.SUPER && Suspending.isOverridable(method) ? OWN : "");
        if (companion != null
                && ElementFilter.methodsIn(companion.getEnclosedElements()).stream()
                        .anyMatch(twin -> twin.getSimpleName().contentEquals(name))) {
            return Code.of(in.types.raw(companion), "." + name);
        }
        boolean isSource = in.javac.trees().getTree(owner) != null;
        if (Suspending.handWrittenTwin(in.javac, method) != null
                || (Javac.is(method, Modifier.ABSTRACT) && !Suspending.isHidden(owner))) {
            return dispatcher(method);
        }
        Finding missing = in.text.finding(
                Problem.NO_COMPANION,
                in.at,
                owner.getSimpleName() + "." + method.getSimpleName() + " has no state machine: "
                        + Suspending.companionName(owner) + " is missing or out of date. Compile "
                        + owner.getSimpleName() + " with fermata-processor, naming its source file to javac.");
        throw new Refusal(isSource && (companion != null || Suspending.isHidden(owner)) ? missing.asEcho() : missing);
    }

    /** A twin of our own, for a method that has no body to lower and no companion. */
    private Code dispatcher(ExecutableElement method) {
        TypeReader types = in.types.fresh();
        Signature signature = Signatures.of(in.javac, types, method);
        String owner = Javac.owner(method).getSimpleName().toString();
        Companion.Accessor<Body> accessor = in.shared.accessor(
                method,
                owner + Names.capitalized(signature.name()),
                "Calls the most specific override of {@code " + owner + "." + signature.name() + "}.",
                Api.VIRTUAL_CALL);
        if (accessor.operations().isEmpty()) {
            Var completion = new Var(
                    "completion",
                    Api.CONTINUATION.with(
                            List.of(new Type.Wildcard(signature.returns().boxed(), false))));
            accessor.handles().put("OVERRIDES", virtualCall(method));
            List<Code> lines = choose(method, signature, Code.of("OVERRIDES"), null, completion.read());
            List<Var> parameters = Stream.concat(signature.parameters().stream(), Stream.of(completion))
                    .toList();
            accessor.operations()
                    .add(new Companion.Operation(
                            "call",
                            signature.typeParameters(),
                            parameters,
                            false,
                            Type.OBJECT,
                            signature.thrown(),
                            Code.join("\n", lines)));
        }
        return Code.of(in.shared.name.nested(accessor.name()), ".call");
    }

    Code virtualCall(ExecutableElement method) {
        List<Object> arguments = new ArrayList<>(
                List.of(Code.of(in.types.raw(Javac.owner(method)), ".class"), Literals.string(method.getSimpleName())));
        method.getParameters()
                .forEach(parameter -> arguments.add(Code.of(in.types.erased(parameter.asType()), ".class")));
        return Code.of("new ", Api.VIRTUAL_CALL, "(", Code.join(", ", arguments), ")");
    }

    /**
     * The statements of a twin that dispatches; {@code machine} calls the method's own state machine, if it has one.
     */
    List<Code> choose(
            ExecutableElement method, Signature signature, Code virtualCall, @Nullable Code machine, Code completion) {
        Var self = signature.parameters().get(0);
        List<Var> arguments =
                signature.parameters().subList(1, signature.parameters().size());
        Var override = new Var("override", Api.TWIN);
        ExecutableElement handWritten = Suspending.handWrittenTwin(in.javac, method);
        Code inherited =
                handWritten != null ? forward(handWritten, signature, Receivers.Kind.INSTANCE, completion) : machine;
        Code plain = returning(forward(method, signature, Receivers.Kind.INSTANCE, null), signature);
        Code isPlain = Code.of(override, " == ", Api.VIRTUAL_CALL, ".PLAIN");
        Code isInherited = Code.of(override, " == ", Api.VIRTUAL_CALL, ".INHERITED");

        List<Code> lines = new ArrayList<>();
        lines.add(Code.of(
                Api.TWIN,
                " ",
                new Part.Local(override, Part.Access.DECLARE),
                " = ",
                virtualCall,
                ".select(",
                self,
                ");"));
        if (inherited != null) {
            lines.add(Code.of("if (", isInherited, ") return ", inherited, ";"));
        }
        lines.add(Code.of(
                "if (",
                inherited != null || Javac.is(method, Modifier.ABSTRACT)
                        ? isPlain
                        : Code.of(isPlain, " || ", isInherited),
                ") ",
                plain));
        lines.add(Code.of(
                "return ",
                Api.VIRTUAL_CALL,
                ".call(",
                override,
                ", ",
                self,
                ", new ",
                Type.OBJECT,
                "[] {",
                Code.join(", ", arguments),
                "}, ",
                completion,
                ");"));
        return lines;
    }

    /**
     * A call of {@code target} with the parameters of {@code signature}, and then {@code completion} if that is given.
     */
    Code forward(ExecutableElement target, Signature signature, Receivers.Kind kind, @Nullable Code completion) {
        List<Code> arguments =
                new ArrayList<>(signature.parameters().stream().map(Var::read).toList());
        Code self = kind == Receivers.Kind.STATIC ? null : arguments.remove(0);
        arguments.addAll(Stream.ofNullable(completion).toList());
        return in.calls.call(
                target,
                new Receiver(kind, self, Javac.owner(target).asType()),
                in.accessors.isHidden(target, in.at),
                Code.EMPTY,
                arguments);
    }

    /** One statement that gives a plain call's result as a twin must. */
    static Code returning(Code call, Signature signature) {
        return signature.returns().equals(Type.VOID)
                ? Code.of("{\n    ", call, ";\n    return null;\n}")
                : Code.of("return ", call, ";");
    }

    /** Whether initialising {@code type} might be seen to do anything. */
    boolean mayHaveInitializer(TypeElement type) {
        return in.javac.supertypes(type).stream()
                .filter(t -> !in.javac.packageOf(t).startsWith("java."))
                .anyMatch(t -> {
                    ClassTree tree = in.javac.trees().getTree(t);
                    boolean hasFields = ElementFilter.fieldsIn(t.getEnclosedElements()).stream()
                            .anyMatch(field -> Javac.is(field, Modifier.STATIC) && field.getConstantValue() == null);
                    return tree == null
                            || hasFields
                            || tree.getMembers().stream()
                                    .anyMatch(member -> member instanceof BlockTree block && block.isStatic());
                });
    }
}
