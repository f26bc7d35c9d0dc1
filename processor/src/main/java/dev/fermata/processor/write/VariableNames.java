package dev.fermata.processor.write;

import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Rewriter;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names of the variables of one body. A user's name is changed only if another variable in scope has it. */
final class VariableNames {
    private final Map<Var, String> assigned = new HashMap<>();
    private final Names names;

    /** Names {@code outermost} first, each differently. No variable may obscure a type that the statements name. */
    VariableNames(Set<String> words, List<Var> outermost, List<Stmt> statements) {
        names = new Names(words);
        names.claim("COROUTINE_SUSPENDED");
        new Rewriter() {
            @Override
            protected Code part(Part part) {
                if (part instanceof Part.TypeUse use && use.type() instanceof Type.Named type) {
                    reserve(type.names().get(0));
                    reserve(type.packageName().replaceFirst("\\..*", ""));
                }
                return super.part(part);
            }
        }.statements(statements);
        outermost.stream()
                .filter(Var::isUsers)
                .forEach(variable -> assigned.put(variable, names.claim(variable.name())));
        outermost.forEach(this::of);
    }

    private void reserve(String name) {
        if (!names.isTaken(name)) {
            names.claim(name);
        }
    }

    String of(Var variable) {
        return assigned.computeIfAbsent(
                variable, v -> v.isUsers() && !names.isTaken(v.name()) ? v.name() : names.invent(v.name()));
    }

    /** A further name, for a parameter that only the writer knows. */
    String invent(String wish) {
        return names.invent(wish);
    }
}
