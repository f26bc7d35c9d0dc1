/** Reads a response that is far too large to keep, and hangs up as soon as it has found what it wants. */
@NullMarked
package dev.fermata.demo.stream;

import org.jspecify.annotations.NullMarked;
