/** Virtual time, and a JUnit 5 extension that runs suspending tests on it. Only the extension needs JUnit. */
@NullMarked
package dev.fermata.test;

import org.jspecify.annotations.NullMarked;
