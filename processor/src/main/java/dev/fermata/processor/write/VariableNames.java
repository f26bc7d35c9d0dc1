package dev.fermata.processor.write;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names of the variables of one body. A user's name is changed only if something else in scope has it. */
final class VariableNames {
    private final Map<Var, String> assigned = new HashMap<>();
    private final Names names;
    private final Imports imports;

    /** Names {@code outermost} first, each differently. No variable may hide a type or field that the statements name. */
    VariableNames(Imports imports, Set<String> words, List<Var> outermost, List<Stmt> statements) {
        this.imports = imports;
        names = new Names(words);
        reserve(imports.firstWordOf(Api.FRAMES)); // The printer may add a call of it.
        new Rewriter() {
            @Override
            public Code code(Code code) {
                if (code instanceof Syntax.Member member && member.target() == null) {
                    reserve(member.name());
                } else if (code instanceof Syntax.Member member && member.target() instanceof Syntax.Home home) {
                    reserve(home, member.name(), imports.isInScope(home, member.name()));
                } else if (code instanceof Syntax.Call call && call.target() instanceof Syntax.Home home) {
                    reserve(home, call.name(), call.typeArguments().isEmpty() && imports.isInScope(home, call.name()));
                } else if (code instanceof Syntax.TypeUse use && use.type() instanceof Type.Named type) {
                    reserve(imports.spell(type));
                }
                return super.code(code);
            }
        }.statements(statements);
        outermost.stream()
                .filter(Var::isUsers)
                .forEach(variable -> assigned.put(variable, names.claim(variable.name())));
        outermost.forEach(this::of);
    }

    private void reserve(Syntax.Home home, String member, boolean isBare) {
        if (!isBare) {
            reserve(imports.spell(home.type()));
        } else if (!home.ofMethod()) {
            reserve(member);
        }
    }

    private void reserve(String qualified) {
        String first = qualified.split("[.<]", 2)[0];
        if (!names.isTaken(first)) {
            names.claim(first);
        }
    }

    String of(Var variable) {
        return assigned.computeIfAbsent(
                variable, v -> v.isUsers() && !names.isTaken(v.name()) ? v.name() : names.invent(v.name()));
    }
}
