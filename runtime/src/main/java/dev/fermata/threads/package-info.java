/** The runtime's threads, and the stacks on which methods run as written. */
@NullMarked
package dev.fermata.threads;

import org.jspecify.annotations.NullMarked;
