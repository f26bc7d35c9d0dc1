/** Runs the workloads, and prints each ratio beside its target. */
@NullMarked
package dev.fermata.benchmarks.report;

import org.jspecify.annotations.NullMarked;
