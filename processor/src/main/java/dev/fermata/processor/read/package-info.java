/** Turns typed trees into the model, and desugars each construct that holds a suspension, which takes its types. */
@NullMarked
package dev.fermata.processor.read;

import org.jspecify.annotations.NullMarked;
