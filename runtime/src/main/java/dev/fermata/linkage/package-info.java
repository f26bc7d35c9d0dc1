/**
 * What generated code calls. Programs have no use for it; a framework that makes proxies needs {@link ProxyHandler} and
 * {@link Twins}, and one that binds work to a thread {@link ThreadBinding}.
 *
 * <p>Unless it says otherwise, a method here runs on the calling thread, never waits, and knows nothing of cancellation. One
 * that calls a twin returns, throws or suspends as that twin does.
 */
@NullMarked
package dev.fermata.linkage;

import org.jspecify.annotations.NullMarked;
