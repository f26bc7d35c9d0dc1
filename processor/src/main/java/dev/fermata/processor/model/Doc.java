package dev.fermata.processor.model;

/** The text of a documentation comment, without its delimiters. */
public record Doc(String text, boolean isMarkdown) {
    public static Doc of(String html) {
        return new Doc(html, false);
    }
}
