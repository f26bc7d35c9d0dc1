/** The continuation protocol: frames, contexts and the intrinsics from which primitives are made. */
@NullMarked
package dev.fermata.core;

import org.jspecify.annotations.NullMarked;
