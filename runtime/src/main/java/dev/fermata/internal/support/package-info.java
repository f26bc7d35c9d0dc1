/** What the rest of the kernel is made of: queues, threads, the stack, and the handling of exceptions. */
@NullMarked
package dev.fermata.internal.support;

import org.jspecify.annotations.NullMarked;
