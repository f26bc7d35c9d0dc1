package dev.fermata.processor.shadow;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** Serves a shadow whatever the user's compilation can see, wherever that came from, as one class path. */
final class ShadowFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Visible visible;
    private final Set<String> withheld;

    /** {@code withheld} has the top-level classes that the shadow is given directly. */
    ShadowFiles(StandardJavaFileManager platform, Visible visible, Set<String> withheld) {
        super(platform);
        this.visible = visible;
        this.withheld = withheld;
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        return location == StandardLocation.CLASS_PATH
                ? visible.list(packageName, withheld)
                : super.list(location, packageName, kinds, recurse);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof ServedFile served ? served.binaryName() : super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject one, FileObject other) {
        return (one instanceof ServedFile || other instanceof ServedFile) ? one == other : super.isSameFile(one, other);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return ServedFile.compiled(className, () -> 0, InputStream::nullInputStream);
    }

    /** No plugin may start in the shadow. */
    @Override
    public ClassLoader getClassLoader(Location location) {
        return new URLClassLoader(new URL[0], null);
    }
}
