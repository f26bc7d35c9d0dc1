/** Immutable values that pass between the reader, the lowering and the writer. They know neither javac nor JavaPoet. */
@NullMarked
package dev.fermata.processor.model;

import org.jspecify.annotations.NullMarked;
