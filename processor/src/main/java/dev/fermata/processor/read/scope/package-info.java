/** What the names in one method stand for, and how its text is copied. */
@NullMarked
package dev.fermata.processor.read.scope;

import org.jspecify.annotations.NullMarked;
