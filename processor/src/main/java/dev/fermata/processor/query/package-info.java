/** Questions about elements, trees and source text that the checks and the reader both ask of javac. */
@NullMarked
package dev.fermata.processor.query;

import org.jspecify.annotations.NullMarked;
