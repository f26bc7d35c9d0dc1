/** {@link dev.fermata.flow.Flow}, a stream whose elements come later, and the hot streams that feed flows. */
@NullMarked
package dev.fermata.flow;

import org.jspecify.annotations.NullMarked;
