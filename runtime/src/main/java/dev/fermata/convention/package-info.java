/** What generated code and the runtime agree on. The module does not export it, and the processor's jar has a copy. */
@NullMarked
package dev.fermata.convention;

import org.jspecify.annotations.NullMarked;
