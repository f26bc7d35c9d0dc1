/** Gets a resumed coroutine onto a thread. */
@NullMarked
package dev.fermata.internal.dispatch;

import org.jspecify.annotations.NullMarked;
