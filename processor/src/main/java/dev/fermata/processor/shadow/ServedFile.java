package dev.fermata.processor.shadow;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/** A source or class file that the shadow compilation reads from memory. */
final class ServedFile extends SimpleJavaFileObject {
    /** Content that is fetched only if javac asks for it. */
    interface Bytes {
        InputStream open() throws IOException;
    }

    private final String binaryName;
    private final String name;
    private final Supplier<String> text;
    private final Bytes bytes;
    private final LongSupplier modified;
    private @Nullable String content;

    private ServedFile(
            String binaryName, String name, Kind kind, LongSupplier modified, Supplier<String> text, Bytes bytes) {
        super(URI.create("shadow:/" + URLEncoder.encode(binaryName, StandardCharsets.UTF_8) + kind.extension), kind);
        this.binaryName = binaryName;
        this.name = name;
        this.modified = modified;
        this.text = text;
        this.bytes = bytes;
    }

    static ServedFile source(String binaryName, String fileName, LongSupplier modified, Supplier<String> text) {
        return new ServedFile(binaryName, fileName, Kind.SOURCE, modified, text, InputStream::nullInputStream);
    }

    static ServedFile compiled(String binaryName, LongSupplier modified, Bytes bytes) {
        return new ServedFile(binaryName, binaryName + Kind.CLASS.extension, Kind.CLASS, modified, () -> "", bytes);
    }

    /** Of a source and a class file for one class, javac takes the newer. */
    @Override
    public long getLastModified() {
        return modified.getAsLong();
    }

    String binaryName() {
        return binaryName;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == this.kind && !simpleName.endsWith("-info");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        if (content == null) {
            content = text.get();
        }
        return content;
    }

    @Override
    public InputStream openInputStream() throws IOException {
        return bytes.open();
    }

    @Override
    public OutputStream openOutputStream() {
        return OutputStream.nullOutputStream();
    }
}
