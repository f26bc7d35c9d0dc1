/** Runs steps on Temporal, so that a crash leaves no process half done. */
@NullMarked
package dev.fermata.temporal;

import org.jspecify.annotations.NullMarked;
