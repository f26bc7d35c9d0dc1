package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Precedence;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;

/** One use of a field that only an accessor can reach. */
public final class HiddenField {
    private final Route route;
    private final Var value;
    private final List<Code> typeArguments;

    /** {@code used} is the type that the field has at this use. */
    HiddenField(Route route, TypeMirror used) {
        this.route = route;
        this.value = new Var("value", route.result());
        this.typeArguments = route.giving(used);
    }

    public Code get() {
        declareGetter();
        return route.retyped(route.call("get", typeArguments, List.of()));
    }

    /** Assigns, and gives the value assigned. */
    public Code set(Code assigned) {
        declareSetter();
        return route.retyped(route.call("set", typeArguments, List.of(assigned)));
    }

    /** {@code used} is the field's type at this use, which may be a box where the declaration has a type variable. */
    public Code increment(Operator operator, Type used) {
        declareGetter();
        declareSetter();
        boolean isGeneric = value.type() instanceof Type.Variable;
        Var current = new Var("value", used);
        Var result = current.copy("result");
        List<Code> self = Code.reads(route.withSelf(List.of()));
        Code read = new Syntax.Call(route.operation("get"), self);
        Code written = isGeneric ? current.read().cast(value.type()) : current.read();
        List<Stmt> body = List.of(
                new Stmt.Declare(current, isGeneric ? read.cast(used) : read),
                new Stmt.Declare(result, new Syntax.Unary(operator, current.use(Var.Access.UPDATE))),
                new Stmt.Evaluate(new Syntax.Call(
                        route.operation("set"),
                        Stream.concat(self.stream(), Stream.of(written)).toList())),
                new Stmt.Return(result.read()));
        String name = (operator.precedence() == Precedence.POSTFIX ? "post" : "pre")
                + (operator.symbol().equals("++") ? "Increment" : "Decrement")
                + (isGeneric ? ((Type.Named) used).simpleName() : "");
        route.declare(name, List.of(), false, used, List.of(), body);
        return route.call(name, List.of(), List.of());
    }

    private void declareGetter() {
        Code read = route.isOwnField()
                ? route.access("get", List.of())
                : route.invoke("GETTER", route.isStatic ? "staticGetter" : "getter", List.of());
        declare(
                "get",
                List.of(),
                List.of(new Stmt.Return(route.isErased ? route.typed(read, value.type()) : read.cast(value.type()))));
    }

    private void declareSetter() {
        Code write = route.isOwnField()
                ? route.access("set", List.of(value))
                : route.invoke("SETTER", route.isStatic ? "staticSetter" : "setter", List.of(value));
        declare("set", List.of(value), List.of(new Stmt.Evaluate(write), new Stmt.Return(value.read())));
    }

    private void declare(String verb, List<Var> parameters, List<Stmt> body) {
        route.declare(
                verb,
                parameters,
                false,
                value.type(),
                List.of(),
                route.isOwnField() ? body : List.of(Api.rethrowing(body)));
    }
}
