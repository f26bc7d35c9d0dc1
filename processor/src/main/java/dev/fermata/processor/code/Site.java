package dev.fermata.processor.code;

/** A suspending call in the user's source: its line, and its text shortened to fit a comment. */
public record Site(int line, String text) {}
