package dev.fermata.processor.write;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the warnings that javac may give about what we added to one member, so that only those are silenced. */
final class Lints extends Rewriter {
    private final Companion<?> companion;
    private final Set<String> found = new HashSet<>();

    Lints(Companion<?> companion) {
        this.companion = companion;
    }

    /** The annotation for those that the companion does not silence already. */
    String annotation(Imports imports) {
        found.removeAll(companion.lints());
        return annotation(imports, found);
    }

    /** The annotation that silences {@code lints}, on a line of its own; nothing if there are none. */
    static String annotation(Imports imports, Set<String> lints) {
        return Pen.annotation(
                imports,
                Type.Named.of("java.lang", "SuppressWarnings"),
                lints.stream().sorted().toList());
    }

    Lints declared(List<? extends Type> types) {
        if (types.stream().anyMatch(this::mentionsRaw)) {
            found.addAll(List.of("rawtypes", "unchecked"));
        }
        return this;
    }

    Lints variables(List<TypeParameter> typeParameters, List<Var> variables) {
        typeParameters.forEach(parameter -> declared(parameter.bounds()));
        return declared(variables.stream().map(Var::type).toList());
    }

    Lints signature(Signature signature) {
        return variables(signature.typeParameters(), signature.parameters()).declared(List.of(signature.returns()));
    }

    /** For a member that hands its generic variable arguments to another. */
    void passingVarargsOn() {
        found.add("varargs");
    }

    /** For a member whose every cast is needed. */
    Lints butCasts() {
        found.remove("cast");
        return this;
    }

    Lints body(List<Stmt> statements) {
        statements(statements);
        return this;
    }

    static boolean isReifiable(Type type) {
        if (type instanceof Type.Array array) {
            return isReifiable(array.component());
        }
        return type instanceof Type.Named named
                ? named.owner() == null && named.arguments().stream().allMatch(Type.Wildcard.ANY::equals)
                : type instanceof Type.Primitive;
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        if (statement instanceof Stmt.Declare s && s.prefix() == null) {
            declared(List.of(s.variable().type()));
        } else if (statement instanceof Stmt.Switch s && Reachability.fallsThrough(s)) {
            found.add("fallthrough");
        }
        return super.statement(statement);
    }

    @Override
    public Code code(Code code) {
        if (code instanceof Syntax.Cast cast) {
            castTo(cast.types());
            if (!givesObject(cast.operand()) || cast.types().contains(Type.OBJECT)) {
                found.add("cast");
            }
        } else if (code instanceof Syntax.Local local) {
            castTo(local.variable().intersection());
        } else if (code instanceof Syntax.New creation) {
            declared(creation.diamond() ? List.of() : List.of(creation.type()));
        } else if (code instanceof Syntax.NewArray creation) {
            declared(List.of(creation.type()));
        } else if (code instanceof Syntax.Call call) {
            for (Code argument : call.typeArguments()) {
                declared(argument instanceof Syntax.TypeUse use ? List.of(use.type()) : List.of());
            }
        }
        return super.code(code);
    }

    /** What is done with a raw value is unchecked too. */
    private void castTo(List<Type> types) {
        if (types.stream().anyMatch(type -> !isReifiable(type) || mentionsRaw(type))) {
            found.add("unchecked");
        }
    }

    /** A cast of the outcome of a call is never redundant. */
    private static boolean givesObject(Code code) {
        return code instanceof Syntax.Call call
                && call.target() == null
                && List.of(Api.UNWRAP, Api.GET_OR_THROW).contains(call.name());
    }

    private boolean mentionsRaw(Type type) {
        if (type instanceof Type.Array array) {
            return mentionsRaw(array.component());
        }
        if (type instanceof Type.Wildcard wildcard) {
            return mentionsRaw(wildcard.bound());
        }
        return type instanceof Type.Named named
                && (named.allArguments().isEmpty()
                        ? companion.names().generic().contains(named.simpleName())
                        : named.allArguments().stream().anyMatch(this::mentionsRaw));
    }
}
