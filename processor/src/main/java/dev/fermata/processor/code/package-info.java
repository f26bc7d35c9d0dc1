/** Java code as a tree, which can be composed without a thought for parentheses, spaces, escapes or imports. */
@NullMarked
package dev.fermata.processor.code;

import org.jspecify.annotations.NullMarked;
