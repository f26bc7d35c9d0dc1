/** A link checker, and a short tour of the ways in which plain and suspending code meet. */
@NullMarked
package dev.fermata.demo;

import org.jspecify.annotations.NullMarked;
