/** Real time, on one thread that runs no user code. */
@NullMarked
package dev.fermata.internal.timers;

import org.jspecify.annotations.NullMarked;
