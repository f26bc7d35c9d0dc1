package dev.fermata.processor.shadow;

import dev.fermata.processor.query.Javac;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipFile;
import javax.annotation.processing.Filer;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.tools.FileObject;
import javax.tools.JavaFileManager;
import javax.tools.StandardLocation;

/**
 * Lists the class and source files that the user's compilation has on its paths.
 *
 * <p>A processor is not told those paths. {@code PackageElement.getEnclosedElements} would list a package, but it loads
 * every class in it, and javac then warns about classes that the user never touched. So each jar or folder is found
 * through the {@code Filer}, by one file known to be in it, and is then listed directly.
 */
final class SearchPaths {
    /** One of the paths; {@code module} is empty, or a module's name and a slash. */
    private record Place(JavaFileManager.Location location, String module, String extension) {}

    /** A file on a path, by the binary name of its class. */
    record Entry(String binaryName, boolean isSource, Opener file) {}

    interface Opener {
        FileObject open() throws IOException;
    }

    final Mentions mentions = new Mentions();

    private final Javac outer;
    private final Filer filer;
    private final Map<Place, Set<Path>> folders = new HashMap<>();
    private final Map<Place, Map<String, Set<String>>> archived = new HashMap<>();
    private final Set<List<Object>> tried = new HashSet<>();
    private final Map<String, Integer> listedSizes = new HashMap<>();

    SearchPaths(Javac outer, Filer filer) {
        this.outer = outer;
        this.filer = filer;
    }

    List<Entry> list(String packageName) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Place place : placesOf(packageName)) {
            Set<String> files = filesIn(place, packageName);
            for (String name : mentions.in(packageName)) {
                if (!files.contains(name + place.extension())
                        && discover(place, packageName, name + place.extension())) {
                    files = filesIn(place, packageName);
                }
            }
            for (String file : files) {
                if (file.endsWith(place.extension()) && !file.contains("-")) {
                    String name = (packageName.isEmpty() ? "" : packageName + ".")
                            + file.substring(
                                    0, file.length() - place.extension().length());
                    entries.add(new Entry(
                            name,
                            place.extension().equals(".java"),
                            () -> filer.getResource(place.location(), place.module() + packageName, file)));
                }
            }
        }
        listedSizes.put(packageName, entries.size());
        return entries;
    }

    /** Whether a package that was listed has turned out since to have a part in another jar or folder. */
    boolean hasGrown() throws IOException {
        boolean grown = false;
        for (Map.Entry<String, Integer> listed : Map.copyOf(listedSizes).entrySet()) {
            grown |= list(listed.getKey()).size() > listed.getValue();
        }
        return grown;
    }

    private List<Place> placesOf(String packageName) {
        Set<Place> places = new LinkedHashSet<>();
        for (PackageElement found : outer.elements().getAllPackageElements(packageName)) {
            ModuleElement module = outer.elements().getModuleOf(found);
            String prefix = module == null || module.isUnnamed() ? "" : module.getQualifiedName() + "/";
            places.add(new Place(StandardLocation.SOURCE_PATH, "", ".java"));
            if (prefix.isEmpty()) {
                places.addAll(List.of(
                        new Place(StandardLocation.CLASS_PATH, "", ".class"),
                        new Place(StandardLocation.CLASS_PATH, "", ".java")));
            } else {
                // The module being compiled has its earlier classes in the output folder, or in what patches it.
                places.addAll(List.of(
                        new Place(StandardLocation.MODULE_PATH, prefix, ".class"),
                        new Place(StandardLocation.PATCH_MODULE_PATH, prefix, ".class"),
                        new Place(StandardLocation.CLASS_OUTPUT, "", ".class")));
            }
        }
        return List.copyOf(places);
    }

    private Set<String> filesIn(Place place, String packageName) {
        Set<String> files = new TreeSet<>(archived.getOrDefault(place, Map.of()).getOrDefault(packageName, Set.of()));
        for (Path root : folders.getOrDefault(place, Set.of())) {
            String[] names =
                    root.resolve(packageName.replace('.', '/')).toFile().list();
            files.addAll(names == null ? List.of() : List.of(names));
        }
        return files;
    }

    /** Looks for one file, and if it is there notes the jar or folder that has it. */
    private boolean discover(Place place, String packageName, String file) throws IOException {
        if (!tried.add(List.of(place, packageName, file))) {
            return false;
        }
        URI uri;
        try {
            FileObject found = filer.getResource(place.location(), place.module() + packageName, file);
            found.openInputStream().close();
            uri = found.toUri();
        } catch (IOException | RuntimeException notThere) {
            return false;
        }
        if ("file".equals(uri.getScheme())) {
            int depth = packageName.isEmpty() ? 0 : packageName.split("\\.", -1).length;
            folders.computeIfAbsent(place, unused -> new LinkedHashSet<>())
                    .add(Path.of(uri).resolveSibling("../".repeat(depth) + ".").normalize());
        } else if ("jar".equals(uri.getScheme())) {
            // The inner part need not be a valid file URI: javac 25 leaves some characters in it unescaped.
            String jar = URLDecoder.decode(uri.getRawSchemeSpecificPart().replace("+", "%2B"), StandardCharsets.UTF_8);
            try (ZipFile zip = new ZipFile(jar.substring("file:".length(), jar.lastIndexOf("!/")))) {
                zip.stream().forEach(entry -> note(place, entry.getName()));
            }
        } else {
            note(place, packageName.replace('.', '/') + "/" + file);
        }
        return true;
    }

    private void note(Place place, String path) {
        int slash = path.lastIndexOf('/');
        archived.computeIfAbsent(place, unused -> new HashMap<>())
                .computeIfAbsent(path.substring(0, Math.max(0, slash)).replace('/', '.'), unused -> new HashSet<>())
                .add(path.substring(slash + 1));
    }
}
