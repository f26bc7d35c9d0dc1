/** The rules that need no generated code. They run on every class, after javac has attributed it. */
@NullMarked
package dev.fermata.processor.check;

import org.jspecify.annotations.NullMarked;
