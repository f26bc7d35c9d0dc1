/** An order service: a fan-out under a timeout, a transaction, and a stream of events. */
@NullMarked
package dev.fermata.example;

import org.jspecify.annotations.NullMarked;
