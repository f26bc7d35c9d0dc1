package dev.fermata.processor.shadow;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.annotation.processing.Filer;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** Serves the shadow whatever the user's compilation can see, wherever that came from, as one class path. */
final class ShadowFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Javac outer;
    private final Filer filer;
    private final Map<String, Supplier<String>> extraSources;
    private final Set<CompilationUnitTree> compiled;
    private final Set<String> withheld;

    /**
     * @param extraSources further top-level classes, by qualified name, which hide any others of their names
     * @param compiled the files that the shadow is given directly
     * @param withheld further classes that it is given directly
     */
    ShadowFiles(
            StandardJavaFileManager platform,
            Javac outer,
            Filer filer,
            Map<String, Supplier<String>> extraSources,
            Set<CompilationUnitTree> compiled,
            Set<String> withheld) {
        super(platform);
        this.outer = outer;
        this.filer = filer;
        this.extraSources = extraSources;
        this.compiled = compiled;
        this.withheld = withheld;
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        if (location != StandardLocation.CLASS_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        List<JavaFileObject> files = new ArrayList<>();
        extraSources.forEach((name, text) -> {
            if (name.substring(0, Math.max(0, name.lastIndexOf('.'))).equals(packageName) && !withheld.contains(name)) {
                files.add(ServedFile.source(name, name + ".java", text));
            }
        });
        for (PackageElement found : outer.elements().getAllPackageElements(packageName)) {
            for (TypeElement type : ElementFilter.typesIn(found.getEnclosedElements())) {
                if (!extraSources.containsKey(type.getQualifiedName().toString())) {
                    add(type, files);
                }
            }
        }
        return files;
    }

    private void add(TypeElement type, List<JavaFileObject> files) {
        TreePath path = outer.trees().getPath(type);
        if (path == null) {
            addCompiled(type, files);
        } else if (!compiled.contains(path.getCompilationUnit())) {
            CompilationUnitTree unit = path.getCompilationUnit();
            files.add(ServedFile.source(
                    type.getQualifiedName().toString(),
                    unit.getSourceFile().getName(),
                    () -> ServedText.of(outer, unit, method -> false)));
        }
    }

    private void addCompiled(TypeElement type, List<JavaFileObject> files) {
        String name = outer.elements().getBinaryName(type).toString();
        String packageName = outer.packageOf(type);
        String file = name.substring(name.lastIndexOf('.') + 1) + ".class";
        ModuleElement module = outer.elements().getModuleOf(type);
        files.add(ServedFile.compiled(
                name,
                () -> open(
                        module == null || module.isUnnamed() ? "" : module.getQualifiedName() + "/",
                        packageName,
                        file)));
        ElementFilter.typesIn(type.getEnclosedElements()).forEach(member -> addCompiled(member, files));
    }

    /** A class of the module being compiled is in the output folder, or in what patches that module. */
    private InputStream open(String module, String packageName, String file) throws IOException {
        List<Location> places = module.isEmpty()
                ? List.of(StandardLocation.CLASS_PATH)
                : List.of(
                        StandardLocation.MODULE_PATH,
                        StandardLocation.PATCH_MODULE_PATH,
                        StandardLocation.CLASS_OUTPUT);
        IOException missing = new FileNotFoundException(module + packageName + "/" + file);
        for (Location place : places) {
            try {
                return filer.getResource(place, module + packageName, file).openInputStream();
            } catch (IOException | RuntimeException e) {
                missing.addSuppressed(e);
            }
        }
        throw missing;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof ServedFile served ? served.binaryName() : super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject one, FileObject other) {
        return one instanceof ServedFile || other instanceof ServedFile ? one == other : super.isSameFile(one, other);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return ServedFile.compiled(className, InputStream::nullInputStream);
    }

    /** No plugin may start in the shadow. */
    @Override
    public ClassLoader getClassLoader(Location location) {
        return new URLClassLoader(new URL[0], null);
    }
}
