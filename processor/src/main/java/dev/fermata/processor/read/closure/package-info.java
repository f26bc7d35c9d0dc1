/** Reads code that captures variables: lambdas, method references and local classes. */
@NullMarked
package dev.fermata.processor.read.closure;

import org.jspecify.annotations.NullMarked;
