package dev.fermata.processor.shadow;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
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
    private @Nullable String content;

    private ServedFile(String binaryName, String name, Kind kind, Supplier<String> text, Bytes bytes) {
        super(URI.create("shadow:/" + URLEncoder.encode(binaryName, StandardCharsets.UTF_8) + kind.extension), kind);
        this.binaryName = binaryName;
        this.name = name;
        this.text = text;
        this.bytes = bytes;
    }

    static ServedFile source(String binaryName, String fileName, Supplier<String> text) {
        return new ServedFile(binaryName, fileName, Kind.SOURCE, text, InputStream::nullInputStream);
    }

    static ServedFile compiled(String binaryName, Bytes bytes) {
        return new ServedFile(binaryName, binaryName + Kind.CLASS.extension, Kind.CLASS, () -> "", bytes);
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
