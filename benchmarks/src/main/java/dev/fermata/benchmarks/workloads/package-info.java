/** One class for each workload, with a method for each contender. Every method checks its result. */
@NullMarked
package dev.fermata.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
