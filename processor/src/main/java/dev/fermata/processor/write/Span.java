package dev.fermata.processor.write;

import dev.fermata.processor.code.Meaning;

/** The code between two offsets of a companion's text, and what it must mean. */
public record Span(int start, int end, Meaning.At original) {}
