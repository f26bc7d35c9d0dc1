package dev.fermata.demo;

import java.io.PrintStream;
import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a check has found so far. Any thread may add to it. */
final class Report {
    private final Map<URI, URI> foundOn = new HashMap<>();
    private final SortedMap<URI, String> broken = new TreeMap<>();
    private final Set<URI> working = new HashSet<>();

    /** Notes a link, and tells whether it is new. */
    synchronized boolean discover(URI link, URI page) {
        return foundOn.putIfAbsent(link, page) == null;
    }

    synchronized void succeeded(URI link) {
        working.add(link);
    }

    synchronized void failed(URI link, String reason) {
        broken.put(link, reason);
    }

    synchronized Map<URI, String> broken() {
        return new TreeMap<>(broken);
    }

    synchronized String progress() {
        return (working.size() + broken.size()) + " of " + foundOn.size() + " links checked, " + broken.size()
                + " broken";
    }

    synchronized void print(PrintStream out, boolean finished) {
        broken.forEach(
                (link, reason) -> out.println("BROKEN " + link + " (" + reason + "), found on " + foundOn.get(link)));
        out.println((finished ? "Done: " : "Stopped early: ") + progress());
    }
}
