package dev.fermata.linkage;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The methods in a class file (JVMS 4). Reflection loads the types in all of a class's signatures, so it fails on a
 * class that names an optional dependency, on which the JVM itself calls other methods without complaint.
 */
final class ClassFile {
    private static final int BRIDGE = 0x40;

    /** {@code target} has the parameters of the method that a bridge calls, and is null for any other method. */
    private record Entry(
            String name,
            String descriptor,
            int modifiers,
            boolean suspends,
            @Nullable List<String> target) {}

    private final Class<?> type;
    private final DataInputStream in;

    /** For each constant its text, or the index of the constant that leads to its descriptor. */
    private final Map<Integer, Object> constants = new HashMap<>();

    private final List<Entry> methods = new ArrayList<>();

    private ClassFile(Class<?> type, DataInputStream in) throws IOException {
        this.type = type;
        this.in = in;
        in.skipNBytes(8);
        readConstants();
        in.skipNBytes(6);
        in.skipNBytes(2L * in.readUnsignedShort());
        for (int fields = in.readUnsignedShort(); fields > 0; fields--) {
            in.skipNBytes(6);
            readAttributes();
        }
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            methods.add(readMethod());
        }
    }

    /** Null for a class that was made at run time. */
    static @Nullable ClassFile of(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return file == null ? null : new ClassFile(type, new DataInputStream(new BufferedInputStream(file)));
        } catch (IOException e) {
            throw new LinkageError("Could not read the class file of " + type.getName(), e);
        }
    }

    List<Declaration> declarations(String name) {
        return methods.stream()
                .filter(m -> m.name.equals(name) && (m.modifiers & (BRIDGE | Modifier.STATIC)) == 0)
                .map(m -> new Declaration(
                        type, name, m.descriptor, parametersOf(m.descriptor), m.modifiers, m.suspends, null))
                .toList();
    }

    /** Whether a bridge here leads a call of {@code from} to {@code to}. */
    boolean bridges(Declaration from, Declaration to) {
        return methods.stream()
                .anyMatch(m -> m.name.equals(from.name())
                        && parametersOf(m.descriptor).equals(from.parameters())
                        && to.parameters().equals(m.target));
    }

    private void readConstants() throws IOException {
        for (int index = 1, count = in.readUnsignedShort(); index < count; index++) {
            switch (in.readUnsignedByte()) {
                case 1 -> constants.put(index, in.readUTF());
                case 10, 11, 12 -> constants.put(index, in.readInt() & 0xFFFF);
                case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                case 5, 6 -> {
                    in.skipNBytes(8);
                    index++;
                }
                default -> in.skipNBytes(4);
            }
        }
    }

    private String text(int index) {
        Object constant = constants.get(index);
        return constant instanceof Integer next ? text(next) : String.valueOf(constant);
    }

    private Entry readMethod() throws IOException {
        int modifiers = in.readUnsignedShort();
        String name = text(in.readUnsignedShort());
        String descriptor = text(in.readUnsignedShort());
        Map<String, ByteBuffer> attributes = readAttributes();
        ByteBuffer annotations = attributes.get("RuntimeVisibleAnnotations");
        ByteBuffer code = (modifiers & BRIDGE) == 0 ? null : attributes.get("Code");
        return new Entry(
                name,
                descriptor,
                modifiers,
                annotations != null && isMarked(annotations),
                code == null ? null : parametersOf(text(firstCall(code))));
    }

    private Map<String, ByteBuffer> readAttributes() throws IOException {
        Map<String, ByteBuffer> attributes = new HashMap<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            attributes.put(text(in.readUnsignedShort()), ByteBuffer.wrap(in.readNBytes(in.readInt())));
        }
        return attributes;
    }

    private boolean isMarked(ByteBuffer annotations) {
        for (int left = annotations.getChar(); left > 0; left--) {
            String descriptor = text(annotations.getChar());
            if (Declaration.MARKS.stream()
                    .anyMatch(mark -> mark.descriptorString().equals(descriptor))) {
                return true;
            }
            skipElements(annotations, true);
        }
        return false;
    }

    private static void skipElements(ByteBuffer values, boolean areNamed) {
        for (int left = values.getChar(); left > 0; left--) {
            if (areNamed) {
                values.getChar();
            }
            switch (values.get()) {
                case 'e' -> values.getInt();
                case '[' -> skipElements(values, false);
                case '@' -> {
                    values.getChar();
                    skipElements(values, true);
                }
                default -> values.getChar();
            }
        }
    }

    /** The constant that a bridge invokes. Before that it only loads its parameters, and casts them. */
    private static int firstCall(ByteBuffer code) {
        code.position(8);
        for (int opcode = code.get() & 0xFF; opcode < 182 || opcode > 185; opcode = code.get() & 0xFF) {
            code.position(code.position() + (opcode == 192 ? 2 : opcode >= 21 && opcode <= 25 ? 1 : 0));
        }
        return code.getChar();
    }

    private static List<String> parametersOf(String descriptor) {
        return MethodTypeDesc.ofDescriptor(descriptor).parameterList().stream()
                .map(parameter -> packageOf(parameter) + parameter.displayName())
                .toList();
    }

    private static String packageOf(ClassDesc type) {
        if (type.isArray()) {
            return packageOf(type.componentType());
        }
        return type.packageName().isEmpty() ? "" : type.packageName() + ".";
    }
}
