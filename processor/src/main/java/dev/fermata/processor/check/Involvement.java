package dev.fermata.processor.check;

import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import dev.fermata.convention.Convention;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Tells the classes that name nothing suspending, in which {@link CodeCheck} could find nothing. Most classes are such. */
final class Involvement {
    /** Anything deeper counts as involved, so that this needs no stack of its own. */
    private static final int DEEPEST = 64;

    private final Javac javac;

    /** For the methods and types that the compilation has met so far. */
    private final Map<Element, Boolean> known = new HashMap<>();

    Involvement(Javac javac) {
        this.javac = javac;
    }

    boolean isIn(TreePath type) {
        var scanner = new TreeScanner<@Nullable Void, TreePath>() {
            boolean isFound;
            int depth;

            @Override
            public @Nullable Void scan(@Nullable Tree tree, TreePath parent) {
                if (tree != null && !isFound) {
                    TreePath path = new TreePath(parent, tree);
                    isFound = ++depth > DEEPEST || isInvolved(path);
                    tree.accept(this, path);
                    depth--;
                }
                return null;
            }
        };
        scanner.scan(type.getLeaf(), type.getParentPath());
        return scanner.isFound;
    }

    private boolean isInvolved(TreePath path) {
        return switch (path.getLeaf().getKind()) {
            case METHOD_INVOCATION, CLASS, INTERFACE, ENUM, RECORD ->
                isInvolved(javac.trees().getElement(path));
            case MEMBER_REFERENCE -> isInvolved(javac.trees().getElement(path)) || hasInvolvedType(path);
            case LAMBDA_EXPRESSION -> hasInvolvedType(path);
            case TRY ->
                ((TryTree) path.getLeaf())
                        .getResources().stream()
                                .anyMatch(resource -> Suspending.closeOf(javac, new TreePath(path, resource)) != null);
            default -> false;
        };
    }

    private boolean hasInvolvedType(TreePath path) {
        TypeMirror type = javac.trees().getTypeMirror(path);
        return type == null || type.getKind() != TypeKind.DECLARED || isInvolved(Javac.element(type));
    }

    /** What javac could not resolve counts, since a check may know why. */
    private boolean isInvolved(@Nullable Element element) {
        if (element == null) {
            return true;
        }
        Boolean answer = known.get(element);
        if (answer == null) {
            answer = decide(element);
            known.put(element, answer);
        }
        return answer;
    }

    private boolean decide(Element element) {
        if (element instanceof ExecutableElement method) {
            String owner = Javac.owner(method).getQualifiedName().toString();
            return Suspending.is(method)
                    || Suspending.returnsBlock(method)
                    || owner.startsWith(Api.BLOCK.packageName() + ".")
                    || owner.endsWith(Convention.companion(List.of()));
        }
        return !(element instanceof TypeElement type)
                || type.asType().getKind() != TypeKind.DECLARED
                || (!type.getQualifiedName().toString().startsWith("java.") && declaresOrInherits(type));
    }

    private boolean declaresOrInherits(TypeElement type) {
        for (Element member : type.getEnclosedElements()) {
            if (Suspending.is(member)) {
                return true;
            }
        }
        for (TypeMirror parent : javac.types().directSupertypes(type.asType())) {
            if (parent.getKind() != TypeKind.DECLARED || isInvolved(Javac.element(parent))) {
                return true;
            }
        }
        return Suspending.has(type, Suspending.STEPS);
    }
}
