/**
 * What coroutines are made of: continuations, contexts and frames. Most programs need only {@link Continuation},
 * {@link Result} and {@link CoroutineContext}. The rest is for generated code, and for writing a primitive of your own.
 *
 * <p>Unless it says otherwise, a method here runs on the calling thread, never waits, and knows nothing of cancellation.
 */
@NullMarked
package dev.fermata.core;

import org.jspecify.annotations.NullMarked;
