/** The mistakes and warnings that users are told about. */
@NullMarked
package dev.fermata.processor.report;

import org.jspecify.annotations.NullMarked;
