package dev.fermata.processor.read.statement;

import com.sun.source.tree.AssertTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/** An {@code assert} would ask for the companion's assertion status, and the author set that of their own class. */
final class Asserts {
    private final Reading in;

    Asserts(Reading in) {
        this.in = in;
    }

    Stmt read(AssertTree tree) {
        List<TypeElement> nest = Javac.nest(in.scope.host);
        Code status = in.types.raw(nest.get(nest.size() - 1)).classLiteral().call("desiredAssertionStatus");
        Code enabled = in.scope.field("assertions", "ASSERTIONS", Type.BOOLEAN, status);
        Code fails = in.values.condition(tree.getCondition()).not();
        List<Code> detail = Stream.ofNullable(tree.getDetail()).map(in::code).toList();
        Stmt failure = new Stmt.Throw(new Syntax.New(Type.Named.of("java.lang", "AssertionError"), detail));
        return in.tree.suspends(tree)
                ? new Stmt.If(enabled, new Stmt.If(fails, failure))
                : new Stmt.If(enabled.with(Operator.CONDITIONAL_AND, fails), failure);
    }
}
