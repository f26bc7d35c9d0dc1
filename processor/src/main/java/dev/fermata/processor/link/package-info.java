/** What a use of a member reaches from a companion, and how: directly, through a handle, or through a twin. */
@NullMarked
package dev.fermata.processor.link;

import org.jspecify.annotations.NullMarked;
