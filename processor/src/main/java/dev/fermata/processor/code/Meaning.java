package dev.fermata.processor.code;

import java.util.Collections;
import java.util.Set;

/**
 * What javac has made of a call, a reference, an operator or a new array, in words that two compilations can compare.
 *
 * @param members the member that it uses and those which that overrides; empty if any will do
 * @param types whatever else decides what it does
 * @param text completes "this would", for a message
 */
public record Meaning(Set<String> members, String types, String text) {
    /** The meaning of the tree between two offsets of the author's file. */
    public record At(int start, int end, Meaning meaning) {}

    /** Whether code with the meaning {@code found} does the same. */
    public boolean isKeptBy(Meaning found) {
        return types.equals(found.types) && (members.isEmpty() || !Collections.disjoint(members, found.members));
    }
}
