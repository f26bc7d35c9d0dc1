/** Reads statements, and takes apart those that hold a suspension. */
@NullMarked
package dev.fermata.processor.read.statement;

import org.jspecify.annotations.NullMarked;
