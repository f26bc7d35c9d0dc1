/** {@link dev.fermata.reactor.Reactive} joins suspending code and flows to Reactor. */
@NullMarked
package dev.fermata.reactor;

import org.jspecify.annotations.NullMarked;
