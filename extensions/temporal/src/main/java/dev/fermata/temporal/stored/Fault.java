package dev.fermata.temporal.stored;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An exception. Its cause and what it suppresses are stored apart from it, so that one which cannot be rebuilt spoils no other.
 *
 * @param serialized the exception in Java's serialization and Base64, with a {@link Link} for each other one; null if it has none
 * @param linked those other ones
 * @param cause the place of its cause among them, or -1
 */
public record Fault(String type, String message, @Nullable String serialized, List<Fault> linked, int cause) {
    private static final int LONGEST_MESSAGE = 2_000;
    private static final int MOST_BYTES = 48 * 1024;
    private static final int MOST_LINKED = 40;
    private static final int DEEPEST = 16;

    /** Beside exceptions, enums and records, only these are ever read from what the server holds. */
    private static final Pattern READABLE =
            Pattern.compile("java\\.lang\\.(Object|String|Number|Boolean|Byte|Short|Character"
                    + "|Integer|Long|Float|Double|Enum|Record|StackTraceElement)|java\\.math\\.\\w+|java\\.time\\.\\w+|java\\.net\\.URI"
                    + "|java\\.util\\.(UUID|Date|Locale|Currency|Tree(Map|Set)|LinkedList|ArrayList|Arrays\\$ArrayList|(Linked)?Hash(Map|Set)|Map\\$Entry|CollSer"
                    + "|(Immutable)?Collections\\$\\w+)");

    /** Stands for {@code linked.get(index)}. */
    private record Link(int index) implements Serializable {}

    public static Fault of(Throwable thrown) {
        return new Writing().fault(thrown);
    }

    /** The same without what is large. */
    public Fault brief() {
        return new Fault(type, message, null, List.of(), -1);
    }

    private static final class Writing {
        /** The exceptions that lead to the one being written, since they may form a ring. */
        private final Set<Throwable> path = Collections.newSetFromMap(new IdentityHashMap<>());

        private int count;
        private int bytes;

        Fault fault(Throwable thrown) {
            String text = Objects.toString(thrown.getMessage(), "");
            String message = text.substring(0, Math.min(text.length(), LONGEST_MESSAGE));
            if (++count > MOST_LINKED || !path.add(thrown)) {
                return new Fault(thrown.getClass().getName(), count > MOST_LINKED ? "" : message, null, List.of(), -1);
            }
            List<Throwable> others = new ArrayList<>();
            Stream.concat(Stream.ofNullable(thrown.getCause()), Stream.of(thrown.getSuppressed()))
                    .forEach(other -> placeOf(other, others));
            String serialized = serialize(thrown, others);
            List<Fault> linked = others.stream().map(this::fault).toList();
            path.remove(thrown);
            return new Fault(
                    thrown.getClass().getName(), message, serialized, linked, thrown.getCause() == null ? -1 : 0);
        }

        /** The last place stands for all that have none. */
        private static int placeOf(Throwable other, List<Throwable> others) {
            if (!others.contains(other) && others.size() < MOST_LINKED) {
                others.add(other);
            }
            return others.contains(other) ? others.indexOf(other) : MOST_LINKED - 1;
        }

        private @Nullable String serialize(Throwable thrown, List<Throwable> others) {
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(written) {
                {
                    enableReplaceObject(true);
                }

                @Override
                protected @Nullable Object replaceObject(Object object) {
                    if (object == thrown || !(object instanceof Throwable other)) {
                        return object;
                    }
                    return new Link(placeOf(other, others));
                }
            }) {
                out.writeObject(thrown);
            } catch (IOException | RuntimeException unserializable) {
                return null;
            }
            if (bytes + written.size() > MOST_BYTES) {
                return null;
            }
            bytes += written.size();
            return Base64.getEncoder().encodeToString(written.toByteArray());
        }
    }

    /** Makes what stands for an exception that cannot be rebuilt. */
    public interface StandIn {
        Throwable of(Fault fault, String reason, @Nullable Throwable cause);
    }

    /** The exception itself if {@code loader} can rebuild it, and else a stand-in. */
    public Throwable rebuild(ClassLoader loader, StandIn standIn) {
        List<Throwable> others = new ArrayList<>(
                linked.stream().map(other -> other.rebuild(loader, standIn)).toList());
        String reason = "it was too large to be stored, or has a field that is not serializable";
        try {
            if (serialized != null) {
                return read(Base64.getDecoder().decode(serialized), loader, others);
            }
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError notHere) {
            reason = "its class is missing or has changed, or has a field that is not plain data: " + notHere;
        }
        Throwable replacement = standIn.of(this, reason, cause < 0 ? null : others.remove(cause));
        others.forEach(replacement::addSuppressed);
        return replacement;
    }

    private static Throwable read(byte[] bytes, ClassLoader loader, List<Throwable> others)
            throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return type.getName().equals(Link.class.getName())
                        ? Link.class
                        : Class.forName(type.getName(), false, loader);
            }

            @Override
            protected Object resolveObject(Object object) {
                return object instanceof Link link ? others.get(link.index()) : object;
            }
        }) {
            in.setObjectInputFilter(Fault::judge);
            return (Throwable) in.readObject();
        }
    }

    private static ObjectInputFilter.Status judge(ObjectInputFilter.FilterInfo info) {
        Class<?> type = info.serialClass();
        while (type != null && type.isArray()) {
            type = type.getComponentType();
        }
        boolean isReadable = type == null
                || type.isPrimitive()
                || type.isEnum()
                || type.isRecord()
                || Throwable.class.isAssignableFrom(type)
                || READABLE.matcher(type.getName()).matches();
        return isReadable && info.depth() <= DEEPEST && info.arrayLength() <= MOST_BYTES
                ? ObjectInputFilter.Status.ALLOWED
                : ObjectInputFilter.Status.REJECTED;
    }
}
