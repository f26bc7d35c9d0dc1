/** What javac's trees, types and members mean. It answers questions, and writes no code. */
@NullMarked
package dev.fermata.processor.facts;

import org.jspecify.annotations.NullMarked;
