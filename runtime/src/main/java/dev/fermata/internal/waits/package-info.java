/** The cancellable suspension, on which every waiting primitive is built. */
@NullMarked
package dev.fermata.internal.waits;

import org.jspecify.annotations.NullMarked;
