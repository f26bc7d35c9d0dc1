/** A Swing action that leaves the event thread and returns to it. */
@NullMarked
package dev.fermata.demo.swing;

import org.jspecify.annotations.NullMarked;
