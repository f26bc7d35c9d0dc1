/** Calls users' suspending code as generated code would. */
@NullMarked
package dev.fermata.internal.frames;

import org.jspecify.annotations.NullMarked;
