/** The two ways in from javac, and the order of the work in one round. */
@NullMarked
package dev.fermata.processor;

import org.jspecify.annotations.NullMarked;
