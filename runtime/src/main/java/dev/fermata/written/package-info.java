/** Runs methods as written, each coroutine on a thread that serves as its stack. */
@NullMarked
package dev.fermata.written;

import org.jspecify.annotations.NullMarked;
