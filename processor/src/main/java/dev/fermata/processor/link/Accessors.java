package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/**
 * Reaches, through method handles, what only the user's class may: private members, protected ones of another package,
 * {@code super} methods and enclosing instances.
 */
public final class Accessors {
    private final CompanionScope scope;
    private final TypeReader types;

    public Accessors(CompanionScope scope, TypeReader types) {
        this.scope = scope;
        this.types = types;
    }

    /** Whether the companion may not use {@code member}, though the user's class may. */
    public boolean isHidden(Element member) {
        return member.getEnclosingElement() instanceof TypeElement owner
                && !Javac.isInBody(owner)
                && (Javac.is(member, Modifier.PRIVATE)
                        || Route.involvesHidden(scope, member)
                        || (Javac.is(member, Modifier.PROTECTED)
                                && !scope.javac.packageOf(owner).equals(scope.name.packageName())));
    }

    /** The class whose rights reach {@code member}, and whose type variables its accessor therefore has. */
    public TypeElement rights(Element member, Receiver receiver) {
        return Route.rights(scope, member, receiver);
    }

    /** Whether a hidden class declares {@code member} or stands in its declaration, so that not even a subclass can use it. */
    public boolean involvesHidden(Element member) {
        return Route.involvesHidden(scope, member);
    }

    /** Whether the accessor for {@code member} has erased types, so that its arguments get no type from it. */
    public boolean isErased(Element member, Receiver receiver) {
        return Route.isErased(scope, member, receiver);
    }

    /** The type arguments for a call of an erased accessor whose value has {@code type}. */
    public List<Code> giving(ExecutableElement method, Receiver receiver, TypeMirror type) {
        return new Route(scope, types, method, receiver).giving(type);
    }

    /** {@code used} is the type that the field has at this use. */
    public HiddenField field(VariableElement field, Receiver receiver, TypeMirror used) {
        return new HiddenField(new Route(scope, types, field, receiver), used);
    }

    /** Calls a method or constructor. The receiver of an inner class's constructor is its enclosing instance. */
    public Code call(ExecutableElement method, Receiver receiver, List<Code> typeArguments, List<Code> arguments) {
        Route route = new Route(scope, types, method, receiver);
        List<Var> parameters = parameters(route, method);
        String finder = route.constructs()
                ? "constructor"
                : route.isStatic ? "staticMethod" : route.callsSuper() ? "superMethod" : "method";

        String name = route.constructs() && !route.isErased ? "create" : "call";
        declare(
                route,
                name,
                parameters,
                method.isVarArgs() && !route.isErased,
                route.result(),
                route.invoke("HANDLE", finder, parameters));
        if (Signatures.hasGenericVarargs(method)) {
            scope.lints.addAll(List.of("unchecked", "varargs"));
        }
        return route.call(name, typeArguments, arguments);
    }

    /** Calls the twin of whatever {@code super.method} is when the program runs. The continuation is the last argument. */
    Code superTwin(ExecutableElement method, Receiver receiver, List<Code> arguments) {
        Route route = new Route(scope, types, method, receiver);
        List<Var> parameters = parameters(route, method);
        parameters.add(new Var("c", Api.ANY_CONTINUATION));
        declare(route, "twin", parameters, false, Type.OBJECT, route.invoke("TWIN", "superTwin", parameters));
        return route.call("twin", List.of(), arguments);
    }

    private static List<Var> parameters(Route route, ExecutableElement method) {
        List<Var> parameters = new ArrayList<>();
        for (TypeMirror type : ((ExecutableType) route.memberType).getParameterTypes()) {
            String name = method.getParameters()
                    .get(parameters.size())
                    .getSimpleName()
                    .toString();
            parameters.add(new Var(name, route.parameter(type)));
        }
        return parameters;
    }

    private static void declare(
            Route route, String name, List<Var> parameters, boolean varargs, Type returns, Code invocation) {
        Stmt body = returns.equals(Type.VOID)
                ? new Stmt.Evaluate(invocation)
                : new Stmt.Return(route.typed(invocation, returns));
        List<Type> thrown = ((ExecutableType) route.memberType)
                .getThrownTypes().stream()
                        .filter(route::isSpelt)
                        .map(route.types::upward)
                        .toList();
        route.declare(name, parameters, varargs, returns, thrown, List.of(Api.rethrowing(List.of(body))));
    }

    /** The enclosing instance of {@code instance}, an object of the inner class {@code inner}. */
    public Code enclosing(TypeElement inner, Code instance) {
        TypeElement outer = Javac.owner(inner);
        TypeReader own = types.fresh();
        Handles handles = Handles.own(
                scope,
                own,
                List.of("enclosing", inner),
                outer.getSimpleName() + "This",
                "Reaches {@code " + outer.getSimpleName() + ".this} from {@code " + inner.getSimpleName() + "}.");
        List<TypeParameter> typeParameters = own.declare(inner, List.of());
        Var self = new Var("self", own.upward(inner.asType()));
        Type returns = own.upward(outer.asType());
        Code handle = handles.handle(
                "HANDLE",
                Handles.VARIABLE,
                inner,
                List.of(outer.asType()),
                members -> members.call(
                        "field",
                        Code.literal(enclosingField(inner)),
                        own.raw(outer).classLiteral()));
        List<Stmt> body =
                List.of(new Stmt.Return(handle.call("get", self.read()).cast(returns)));
        String name = handles.operation("get");
        handles.declare(new Companion.Operation(name, typeParameters, List.of(self), false, returns, List.of(), body));
        return handles.holder().call(name, instance);
    }

    /** The name that javac gives the field. It keeps the field if any use of it can be reached. */
    private static String enclosingField(TypeElement inner) {
        String name = "this$"
                + (Javac.nest(inner).stream().takeWhile(Javac::isInnerMember).count() - 1);
        Set<String> taken = inner.getEnclosedElements().stream()
                .map(member -> member.getSimpleName().toString())
                .collect(Collectors.toSet());
        while (taken.contains(name)) {
            name += "$";
        }
        return name;
    }
}
