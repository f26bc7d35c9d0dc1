package dev.fermata.processor.read.scope;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.YieldTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Copied;
import dev.fermata.processor.code.Meaning;
import dev.fermata.processor.code.Position;
import dev.fermata.processor.code.Precedence;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Tokens;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Cursor;
import dev.fermata.processor.facts.Grammar;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the author's tokens, and leaves a hole for each tree that a reader rewrites. Whatever no reader rewrites is
 * copied with its children treated in turn, which is how a construct of a later Java passes through.
 */
public final class Splicer {
    /** The readers. Each method gives null for a tree whose own text still means the same. */
    public interface Rewrites {
        @Nullable
        Code of(Tree tree);

        /** For a tree that stands in text which is being copied. */
        @Nullable
        Code inPlaceOf(Tree tree);
    }

    /** The kinds whose suspending children can be evaluated first and the rest left as it is. */
    private static final Set<Class<?>> STRICT = Set.of(
            ArrayAccessTree.class,
            AssignmentTree.class,
            BinaryTree.class,
            CompoundAssignmentTree.class,
            ConditionalExpressionTree.class,
            EnhancedForLoopTree.class,
            ExpressionStatementTree.class,
            IfTree.class,
            InstanceOfTree.class,
            LabeledStatementTree.class,
            MemberReferenceTree.class,
            MemberSelectTree.class,
            MethodInvocationTree.class,
            NewArrayTree.class,
            NewClassTree.class,
            ParenthesizedTree.class,
            SwitchExpressionTree.class,
            SwitchTree.class,
            SynchronizedTree.class,
            ThrowTree.class,
            TypeCastTree.class,
            UnaryTree.class);

    /** Code for the text between two offsets, in which {@code trees} lie. */
    public record Replacement(int start, int end, List<? extends Tree> trees, Code code) {}

    private record Edit(int start, int end, Copied.Piece piece) {
        Edit(int start, int end, Code code, Position position) {
            this(start, end, new Copied.Hole(code, position));
        }
    }

    private final CompanionScope scope;
    private final BodyTree body;
    private final SourceText text;
    private final Cursor cursor;
    private final Variables variables;
    private final Rewrites rewrites;
    private final Set<Tree> replaced = BodyTree.identitySet();

    Splicer(CompanionScope scope, BodyTree body, Cursor cursor, Variables variables, Rewrites rewrites) {
        this.body = body;
        this.scope = scope;
        this.text = scope.text;
        this.cursor = cursor;
        this.variables = variables;
        this.rewrites = rewrites;
    }

    public Code code(Tree tree) {
        Code rewritten = rewrites.of(tree);
        return rewritten != null ? located(tree, rewritten) : splice(tree);
    }

    /** The author's tokens know their lines. What replaces them, and may throw, must be told. */
    private Code located(Tree tree, Code code) {
        int position = tree instanceof MethodInvocationTree call ? text.end(call.getMethodSelect()) : text.start(tree);
        return code instanceof Syntax && (code.isStatementExpression() || code instanceof Syntax.Cast)
                ? new Syntax.Located(text.line(position), code)
                : code;
    }

    /** The text of {@code tree} itself, with only what is inside it rewritten. */
    public Code splice(Tree tree) {
        return splice(tree, new ArrayList<>());
    }

    /** The same, with a statement or member added at an offset between two tokens. */
    public Code spliceAdding(Tree tree, int offset, Code added) {
        return splice(tree, new ArrayList<>(List.of(new Edit(offset, offset, added, Position.ANY))));
    }

    /** The same, with each of {@code replacements} in place of the text and the trees that it covers. */
    public Code spliceReplacing(Tree tree, List<Replacement> replacements) {
        List<Edit> edits = new ArrayList<>();
        for (Replacement replacement : replacements) {
            edits.add(new Edit(replacement.start(), replacement.end(), replacement.code(), Position.ANY));
            replaced.addAll(replacement.trees());
        }
        Code code = splice(tree, edits);
        replacements.forEach(replacement -> replacement.trees().forEach(replaced::remove));
        return code;
    }

    private Code splice(Tree tree, List<Edit> edits) {
        collectInside(tree, edits);
        return new Copied(
                Grammar.precedence(tree, text),
                Grammar.isStatementExpression(tree),
                pieces(edits, text.start(tree), text.end(tree)));
    }

    /** The text between two offsets, which is no expression, with {@code trees} in it rewritten. */
    public Code range(int start, int end, List<? extends Tree> trees) {
        List<Edit> edits = new ArrayList<>();
        trees.forEach(tree -> collect(tree, edits));
        return new Copied(Precedence.PRIMARY, false, pieces(edits, start, end));
    }

    private List<Copied.Piece> pieces(List<Edit> edits, int start, int end) {
        edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
        List<Copied.Piece> pieces = new ArrayList<>();
        int position = start;
        for (Edit edit : edits) {
            // Variables that are declared together share the tree of their type.
            if (edit.start() >= position && edit.end() <= end) {
                pieces.add(text.tokens().cut(position, edit.start(), cursor.indent()));
                pieces.add(edit.piece());
                position = edit.end();
            }
        }
        pieces.add(text.tokens().cut(position, end, cursor.indent()));
        return pieces;
    }

    private void collect(Tree tree, List<Edit> edits) {
        if (replaced.contains(tree)) {
            return;
        }
        boolean isWritten = text.isWritten(tree);
        Code replacement = isWritten ? rewrites.inPlaceOf(tree) : null;
        // What follows yield is judged as a whole, and any hole in it can change the verdict.
        if (replacement == null && isWritten && body.parent(tree) instanceof YieldTree) {
            replacement = splice(tree);
        }
        if (replacement != null) {
            edits.add(new Edit(
                    text.start(tree), text.end(tree), located(tree, replacement), Grammar.position(body, tree)));
        } else {
            collectInside(tree, edits);
        }
    }

    private void collectInside(Tree tree, List<Edit> edits) {
        if (body.suspends(tree) && !STRICT.contains(tree.getKind().asInterface())) {
            throw cursor.refusal(
                    Problem.UNSUPPORTED,
                    tree,
                    "This version of Fermata cannot suspend inside a construct of the kind " + tree.getKind()
                            + ". Make the suspending call in a statement before it.");
        }
        if (tree instanceof VariableTree declaration && text.isWritten(tree) && body.isLocal(tree)) {
            Tokens.Token name = text.nameOf(declaration);
            if (name != null) {
                Code variable = variables.declaredBy(declaration).use(Var.Access.DECLARE);
                edits.add(new Edit(name.start(), name.end(), variable, Position.ANY));
            }
        }
        Meaning meaning = tree instanceof ExpressionTree && isCopied(tree) ? scope.meanings.of(body.path(tree)) : null;
        int number = meaning == null ? -1 : scope.expect(tree, meaning);
        if (meaning != null) {
            edits.add(new Edit(text.start(tree), text.start(tree), new Copied.Edge(number, true)));
        }
        Javac.children(tree).forEach(child -> collect(child, edits));
        if (meaning != null) {
            edits.add(new Edit(text.end(tree), text.end(tree), new Copied.Edge(number, false)));
        }
    }

    private boolean isCopied(Tree tree) {
        return !(tree instanceof IdentifierTree || tree instanceof LiteralTree) && text.isWritten(tree);
    }

    /** Marks {@code code}, which is ours, as having to mean what {@code tree} does. */
    public Code checked(Tree tree, Code code) {
        return checked(tree, code, false, false);
    }

    /** The same for a call, which may now name an accessor, and have its variable arguments in their array. */
    public Code checked(Tree tree, Code code, boolean viaAccessor, boolean isGathered) {
        Meaning meaning = scope.meanings.of(body.path(tree));
        if (meaning == null) {
            return code;
        }
        Meaning kept = new Meaning(
                viaAccessor ? Set.of() : meaning.members(), isGathered ? "" : meaning.types(), meaning.text());
        return new Syntax.Checked(scope.expect(tree, kept), code);
    }
}
