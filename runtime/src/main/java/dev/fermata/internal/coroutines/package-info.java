/** The jobs that have bodies, and the ways to wait for them. */
@NullMarked
package dev.fermata.internal.coroutines;

import org.jspecify.annotations.NullMarked;
