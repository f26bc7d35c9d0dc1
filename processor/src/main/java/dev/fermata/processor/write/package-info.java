/** Writes companions as Java source. Only this package knows JavaPoet. */
@NullMarked
package dev.fermata.processor.write;

import org.jspecify.annotations.NullMarked;
