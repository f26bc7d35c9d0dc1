/** The thread-local values that belong to a coroutine, and the libraries that keep them. */
@NullMarked
package dev.fermata.carried;

import org.jspecify.annotations.NullMarked;
