/** Calls Kotlin's suspending functions from suspending Java. */
@NullMarked
package dev.fermata.kotlin;

import org.jspecify.annotations.NullMarked;
