/** The passes that turn a body with suspending calls into one that can be left and entered again. */
@NullMarked
package dev.fermata.processor.lower;

import org.jspecify.annotations.NullMarked;
