/** What Temporal keeps of a run. Every later release must read it, so a change here needs a new {@code Format.VERSION}. */
@NullMarked
package dev.fermata.temporal.stored;

import org.jspecify.annotations.NullMarked;
