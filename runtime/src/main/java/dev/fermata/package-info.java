/** What programs use from day to day. Start at {@link dev.fermata.Coroutines}. */
@NullMarked
package dev.fermata;

import org.jspecify.annotations.NullMarked;
