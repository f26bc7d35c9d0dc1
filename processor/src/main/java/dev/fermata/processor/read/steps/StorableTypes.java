package dev.fermata.processor.read.steps;

import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.query.Javac;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Holds the values of a durable process to the types that come back whole once they have been stored. */
final class StorableTypes {
    /** The same list is in {@code fermata-temporal}, which stores each of them as its text. */
    private static final Pattern SCALARS =
            Pattern.compile("java\\.(lang\\.(Boolean|Byte|Short|Character|Integer|Long|Float|Double|String)"
                    + "|math\\.BigDecimal|util\\.UUID|time\\.(Instant|Duration|Period|Local(Date|Time|DateTime)"
                    + "|Offset(Time|DateTime)|ZoneOffset|Year|YearMonth|MonthDay))");

    private static final Pattern CONTAINERS = Pattern.compile("java\\.util\\.(List|Set|Map|Optional)");

    /** A generic record can hold ever larger types of itself. */
    private static final int MOST_RECORDS = 1_000;

    private static final int DEEPEST = 32;

    private final Javac javac;
    private final StepMessages reporter;
    private final Set<String> records = new HashSet<>();

    private StorableTypes(Javac javac, StepMessages reporter) {
        this.javac = javac;
        this.reporter = reporter;
    }

    static void check(Javac javac, TypeElement host, Plan plan, StepMessages reporter) {
        if (!host.getTypeParameters().isEmpty() || Javac.isInnerMember(host)) {
            reporter.error(
                    host,
                    host.getSimpleName() + " is durable, so it can be neither generic nor an inner class."
                            + " Put @Steps(durable = true) on a static subtype that chooses the type arguments.");
            return;
        }
        StorableTypes check = new StorableTypes(javac, reporter);
        HiddenTypes hidden = new HiddenTypes(javac, javac.packageOf(host));
        if (plan.types().stream().anyMatch(hidden::areIn)) {
            reporter.error(
                    host,
                    host.getSimpleName() + " is durable, so other classes start it, and must be able to name "
                            + hidden.in(plan.types().stream()).get(0).getSimpleName()
                            + ". Make that package-private or public.");
        }
        plan.inputs().forEach(check::value);
        plan.steps().forEach(step -> check.value(step.result()));
    }

    private void value(Plan.Value value) {
        String fault = value.type.getKind() == TypeKind.VOID ? null : faultIn(value.type, value.name, 0);
        if (fault != null) {
            String message = "A durable process stores " + value.name + ", but " + fault
                    + ". Use primitives, String, BigDecimal, UUID, the java.time types without a region, enums,"
                    + " and records, List, Set, Map and Optional of those.";
            if (value.giver != null) {
                reporter.error(value.giver.annotated(), message);
            } else {
                reporter.error(value.uses.get(0), message);
            }
            return;
        }
        for (Plan.Use use : value.uses) {
            if (!javac.types().isSameType(javac.boxed(use.type()), javac.boxed(value.type))) {
                reporter.error(
                        use,
                        "In the " + use.method().title() + ", " + use.name() + " is read back from storage as the "
                                + value.type + " that it is. Give the parameter that type.");
            }
        }
    }

    /** What is wrong with the part of a value that {@code path} names, or null. */
    private @Nullable String faultIn(TypeMirror type, String path, int depth) {
        if (type.getKind().isPrimitive() || type.getKind() == TypeKind.ERROR) {
            return null;
        }
        String refusal = path + " is of type " + type + ", which would not come back whole";
        if (type.getKind() != TypeKind.DECLARED || Javac.isRaw(type)) {
            return refusal;
        }
        TypeElement element = Javac.element(type);
        if (element.getKind() == ElementKind.ENUM
                || SCALARS.matcher(element.getQualifiedName()).matches()) {
            return null;
        }
        Map<String, TypeMirror> parts = new LinkedHashMap<>();
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        if (CONTAINERS.matcher(element.getQualifiedName()).matches()) {
            if (arguments.size() == 2) {
                parts.put("a key of " + path, arguments.get(0));
            }
            parts.put(
                    (arguments.size() == 2 ? "a value of " : "an element of ") + path,
                    arguments.get(arguments.size() - 1));
        } else if (element.getKind() != ElementKind.RECORD) {
            return refusal;
        } else if (depth > DEEPEST || records.size() > MOST_RECORDS) {
            return path + " is nested in too many types";
        } else if (records.add(type.toString())) {
            for (RecordComponentElement component : element.getRecordComponents()) {
                parts.put(
                        "the component " + element.getSimpleName() + "." + component.getSimpleName(),
                        ((ExecutableType) javac.types().asMemberOf((DeclaredType) type, component.getAccessor()))
                                .getReturnType());
            }
            arguments.forEach(argument -> parts.putIfAbsent("the type argument " + argument + " of " + path, argument));
        }
        return parts.entrySet().stream()
                .map(part -> faultIn(part.getValue(), part.getKey(), depth + 1))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
