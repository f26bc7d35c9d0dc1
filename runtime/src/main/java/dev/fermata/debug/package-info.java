/** What lets a debugger, a stack trace and an error speak of the user's own methods. */
@NullMarked
package dev.fermata.debug;

import org.jspecify.annotations.NullMarked;
