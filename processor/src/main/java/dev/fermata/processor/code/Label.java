package dev.fermata.processor.code;

/** What a {@code break} or {@code continue} aims at. Two are the same only if they are one object. */
public final class Label {
    private final String name;
    private final boolean isUsers;

    public Label(String name) {
        this(name, false);
    }

    public Label(String name, boolean isUsers) {
        this.name = name;
        this.isUsers = isUsers;
    }

    public boolean isUsers() {
        return isUsers;
    }

    public String name() {
        return name;
    }
}
