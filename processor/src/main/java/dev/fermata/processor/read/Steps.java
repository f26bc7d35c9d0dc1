package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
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

    private final CompanionScope scope;
    private final Javac javac;
    private final List<ExecutableElement> steps;
    private final Map<String, Value> inputs = new LinkedHashMap<>();
    private final Map<ExecutableElement, Value> results = new HashMap<>();
    private final Map<ExecutableElement, List<Value>> arguments = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Signature signature;

    Steps(CompanionScope scope, List<ExecutableElement> steps) {
        this.scope = scope;
        this.javac = scope.javac;
        this.steps = steps;
        TypeReader types = scope.types(() -> javac.trees().getTree(scope.host));
        List<TypeParameter> typeParameters = types.declare(scope.host, List.of());
        wire(types);
        List<Var> parameters = new ArrayList<>(List.of(new Var("steps", types.upward(scope.host.asType()))));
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
                                + scope.host.getSimpleName() + ".");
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
                        Stream.of(scope.host.asType()), inputs.values().stream().map(Value::type))
                .map(javac.types()::erasure)
                .toList();
    }

    Body body() {
        List<Stmt> statements = new ArrayList<>();
        Receiver receiver = Receiver.of(signature.parameters().get(0).read(), scope.host.asType());

        for (ExecutableElement step : steps) {
            Linker link = Linker.of(scope, step);
            link.types().declare(scope.host, List.of());
            List<Value> values = requireNonNull(arguments.get(step));
            Var result = step.getReturnType().getKind() == TypeKind.VOID
                    ? null
                    : requireNonNull(results.get(step)).variable();
            int line = scope.origin("run", javac.trees().getTree(step)).line();
            Site site = new Site(
                    line,
                    values.stream()
                            .map(value -> value.variable().name())
                            .collect(Collectors.joining(", ", step.getSimpleName() + "(", ")")));
            List<TwinCalls.Argument> passed = values.stream()
                    .map(value -> new TwinCalls.Argument(value.variable().read(), value.type()))
                    .toList();
            Code call = link.twinCalls()
                    .call(new TwinCalls.Request(step, receiver, passed, (ExecutableType) step.asType(), result, site));
            statements.add(
                    result == null
                            ? new Stmt.Evaluate(call)
                            : step.equals(last()) ? new Stmt.Return(call) : new Stmt.Declare(result, call));
        }
        Body.Origin origin = scope.origin("run", javac.trees().getTree(steps.get(0)));
        return new Body(
                scope.frameName("run"),
                origin,
                signature.parameters(),
                signature.returns(),
                signature.thrown(),
                statements,
                Set.of());
    }

    private ExecutableElement last() {
        return steps.get(steps.size() - 1);
    }

    private void report(Element at, String message) {
        findings.add(scope.text.finding(Problem.STEPS, javac.trees().getTree(at), message));
    }
}
