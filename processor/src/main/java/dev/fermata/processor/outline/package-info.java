/** Companions for a compiler that shows a processor no bodies. Nothing here may need a class of javac's. */
@NullMarked
package dev.fermata.processor.outline;

import org.jspecify.annotations.NullMarked;
