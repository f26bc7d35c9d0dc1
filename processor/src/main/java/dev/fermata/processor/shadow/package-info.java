/** A second, private compilation that gives types to method bodies without disturbing the user's. */
@NullMarked
package dev.fermata.processor.shadow;

import org.jspecify.annotations.NullMarked;
