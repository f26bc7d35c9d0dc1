/** Channels, locks and select. */
@NullMarked
package dev.fermata.internal.channels;

import org.jspecify.annotations.NullMarked;
