/** One HTTP endpoint that calls three back ends at once, written five times, and what drives it. */
@NullMarked
package dev.fermata.benchmarks.service;

import org.jspecify.annotations.NullMarked;
