/** Reads expressions. */
@NullMarked
package dev.fermata.processor.read.expression;

import org.jspecify.annotations.NullMarked;
