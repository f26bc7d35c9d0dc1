/** Keeps coroutines to the thread to which Spring has bound their request or transaction. Its classes are public only for the rest of the extension. */
@NullMarked
package dev.fermata.spring.threads;

import org.jspecify.annotations.NullMarked;
