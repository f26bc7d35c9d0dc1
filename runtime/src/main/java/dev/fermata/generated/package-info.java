/** The implementations of the API's types that generated code builds on. Programs have no use for them. */
@NullMarked
package dev.fermata.generated;

import org.jspecify.annotations.NullMarked;
