/** A Netty server whose handler is sequential code. Start at {@link dev.fermata.demo.netty.Reminders}. */
@NullMarked
package dev.fermata.demo.netty;

import org.jspecify.annotations.NullMarked;
