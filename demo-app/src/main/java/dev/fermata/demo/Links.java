package dev.fermata.demo;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the links in a page. */
final class Links {
    private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");
    private static final Pattern ATTRIBUTE =
            Pattern.compile("(?i)<[a-z][^<>]*?\\s(?:href|src)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|([^\\s>]+))");

    private Links() {}

    /** The http and https addresses to which {@code html} refers, without their fragments. */
    static Set<URI> in(String html, URI page) {
        Set<URI> links = new LinkedHashSet<>();
        for (Matcher found = ATTRIBUTE.matcher(COMMENT.matcher(html).replaceAll("")); found.find(); ) {
            String text = Stream.of(found.group(1), found.group(2), found.group(3))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            String reference =
                    text.strip().replace("&amp;", "&").replace(" ", "%20").replaceFirst("#.*", "");
            if (!reference.isEmpty()) {
                resolve(page, reference.startsWith("?") ? page.getRawPath() + reference : reference)
                        .ifPresent(links::add);
            }
        }
        return links;
    }

    /** The address, if {@code text} is one that can be checked. */
    static Optional<URI> parse(String text) {
        return resolve(URI.create(""), text);
    }

    private static Optional<URI> resolve(URI page, String reference) {
        try {
            URI link = page.resolve(new URI(reference));
            boolean isWeb = link.getHost() != null
                    && ("http".equalsIgnoreCase(link.getScheme()) || "https".equalsIgnoreCase(link.getScheme()));
            return !isWeb
                    ? Optional.empty()
                    : Optional.of(link.getRawPath().isEmpty() && link.getRawQuery() == null ? link.resolve("/") : link);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    static boolean sameSite(URI one, URI other) {
        return one.getRawAuthority().equalsIgnoreCase(other.getRawAuthority());
    }
}
