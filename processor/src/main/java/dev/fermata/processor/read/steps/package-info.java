/** Wires the steps of a type, and writes them out as a method. */
@NullMarked
package dev.fermata.processor.read.steps;

import org.jspecify.annotations.NullMarked;
