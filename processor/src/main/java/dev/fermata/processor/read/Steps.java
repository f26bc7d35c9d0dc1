package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.MethodTree;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Site;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Wires the steps of one type into the signature and body of {@code run}. */
final class Steps {
    private record Value(Var variable, TypeMirror type, ExecutableElement source) {}

    private final Shared shared;
    private final Javac javac;
    private final List<ExecutableElement> steps;
    private final Map<String, Value> inputs = new LinkedHashMap<>();
    private final Map<ExecutableElement, Value> results = new HashMap<>();
    private final Map<ExecutableElement, List<Value>> arguments = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Signature signature;

    Steps(Shared shared, List<ExecutableElement> steps) {
        this.shared = shared;
        this.javac = shared.javac;
        this.steps = steps;
        TypeReader types = shared.types(() -> javac.trees().getTree(shared.host));
        List<TypeParameter> typeParameters = types.declare(shared.host, List.of());
        wire(types);
        List<Var> parameters = new ArrayList<>(List.of(new Var("steps", types.upward(shared.host.asType()))));
        inputs.values().forEach(input -> parameters.add(input.variable()));
        List<TypeMirror> thrown = steps.stream()
                .<TypeMirror>flatMap(step -> step.getThrownTypes().stream())
                .toList();
        this.signature = new Signature(
                "run",
                steps.stream().allMatch(Signatures::isPublic),
                typeParameters,
                parameters,
                false,
                types.upward(last().getReturnType()),
                thrown.stream().map(types::upward).distinct().toList(),
                Signatures.failure(javac, types, thrown),
                null);
    }

    private void wire(TypeReader types) {
        Map<String, Value> earlier = new LinkedHashMap<>();
        Set<Value> taken = new HashSet<>();
        for (ExecutableElement step : steps) {
            if (!step.getTypeParameters().isEmpty()) {
                report(
                        step,
                        "The step " + step.getSimpleName()
                                + " is generic, and run could not choose its type arguments. Move the type parameters to "
                                + shared.host.getSimpleName() + ".");
            }
            List<Value> values = new ArrayList<>();
            for (VariableElement parameter : step.getParameters()) {
                String name = parameter.getSimpleName().toString();
                Value value = earlier.containsKey(name)
                        ? earlier.get(name)
                        : inputs.computeIfAbsent(name, unused -> value(types, name, parameter.asType(), step));
                if (value.type().getKind() == TypeKind.VOID
                        || !javac.types().isAssignable(value.type(), parameter.asType())) {
                    String origin =
                            earlier.containsKey(name) ? "the result of the step " : "the parameter of that name in ";
                    report(
                            parameter,
                            name + " takes " + origin + value.source().getSimpleName() + ", but " + value.type()
                                    + " does not fit " + parameter.asType()
                                    + ". Change one of the types, or rename the parameter.");
                }
                taken.add(value);
                values.add(value);
            }
            arguments.put(step, values);
            String name = nameOf(step);
            Value result = value(
                    types,
                    SourceVersion.isName(name) && !name.contains(".")
                            ? name
                            : step.getSimpleName().toString(),
                    step.getReturnType(),
                    step);
            results.put(step, result);
            if (earlier.put(name, result) != null) {
                report(step, "Two steps are named " + name + ". Give one another name, as in @Step(\"other\").");
            }
        }
        earlier.forEach((name, result) -> {
            if (!taken.contains(result)
                    && !result.source().equals(last())
                    && result.type().getKind() != TypeKind.VOID) {
                report(
                        result.source(),
                        "No later step takes the result named " + name
                                + ". Give a later step a parameter of that name, correct the name in @Step, or make this step void.");
            }
        });
    }

    private static Value value(TypeReader types, String name, TypeMirror type, ExecutableElement source) {
        return new Value(new Var(name, types.upward(type), List.of(), null, true), type, source);
    }

    private static String nameOf(ExecutableElement step) {
        return requireNonNull(Suspending.annotation(step, Suspending.STEP)).getElementValues().values().stream()
                .map(value -> value.getValue().toString())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(step.getSimpleName().toString());
    }

    List<Finding> findings() {
        return findings;
    }

    Signature signature() {
        return signature;
    }

    /** The erased parameters of {@code run}. */
    List<TypeMirror> erasedParameters() {
        return Stream.concat(
                        Stream.of(shared.host.asType()),
                        inputs.values().stream().map(Value::type))
                .map(javac.types()::erasure)
                .toList();
    }

    Body body() {
        List<Stmt> statements = new ArrayList<>();
        Receivers.Receiver receiver = new Receivers.Receiver(
                Receivers.Kind.INSTANCE, signature.parameters().get(0).read(), shared.host.asType());
        int firstLine = 0;
        for (ExecutableElement step : steps) {
            Reading in = new Reading(shared, step);
            in.types.declare(shared.host, List.of());
            List<Value> values = requireNonNull(arguments.get(step));
            Var result = step.getReturnType().getKind() == TypeKind.VOID
                    ? null
                    : requireNonNull(results.get(step)).variable();
            int line = shared.text.line(shared.text.start(((MethodTree) in.unit).getReturnType()));
            firstLine = firstLine == 0 ? line : firstLine;
            Site site = new Site(
                    line,
                    values.stream()
                            .map(value -> value.variable().name())
                            .collect(Collectors.joining(", ", step.getSimpleName() + "(", ")")));
            List<TwinCalls.Argument> passed = values.stream()
                    .map(value -> new TwinCalls.Argument(value.variable().read(), value.type()))
                    .toList();
            Code call = in.twinCalls.call(
                    new TwinCalls.Request(step, receiver, passed, (ExecutableType) step.asType(), result, site));
            statements.add(
                    result == null
                            ? new Stmt.Evaluate(call)
                            : step.equals(last()) ? new Stmt.Return(call) : new Stmt.Declare(result, call));
        }
        Body.Origin origin = new Body.Origin(
                javac.elements().getBinaryName(shared.host).toString(), "run", shared.text.fileName(), firstLine);
        return new Body(
                shared.frameName("run"), origin, signature.parameters(), signature.returns(), statements, Set.of());
    }

    private ExecutableElement last() {
        return steps.get(steps.size() - 1);
    }

    private void report(Element at, String message) {
        findings.add(shared.text.finding(Problem.STEPS, javac.trees().getTree(at), message));
    }
}
