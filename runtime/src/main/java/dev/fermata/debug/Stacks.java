package dev.fermata.debug;

import dev.fermata.convention.Convention;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the user's frames from the others. */
public final class Stacks {
    private static final Pattern NOT_USERS = Pattern.compile(
            "(java|jdk|sun)\\..*|dev\\.fermata\\.((carried|companions|core|debug|generated|linkage|test|threads|written|flow|flow\\.internal|reactor|spring\\.(proxy|web)|internal\\.\\w+)\\.)?[^.]+"
                    + "|.*" + Convention.companion(List.of()) + "(\\$.*)?");

    private static final ClassValue<Boolean> IS_USERS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !NOT_USERS.matcher(type.getName()).matches();
        }
    };

    private Stacks() {}

    /** False for the JDK, the runtime, the extensions and companions. */
    public static boolean isUsers(Class<?> type) {
        return IS_USERS.get(type);
    }
}
