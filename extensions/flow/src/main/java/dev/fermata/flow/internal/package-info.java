/** The pumps that flows are read through. They know nothing of {@code Flow} or its operators. */
@NullMarked
package dev.fermata.flow.internal;

import org.jspecify.annotations.NullMarked;
