/** What a companion declares, between the reader and the writer. */
@NullMarked
package dev.fermata.processor.model;

import org.jspecify.annotations.NullMarked;
