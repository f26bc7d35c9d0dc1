/** The tree of jobs: cancellation goes down it, and failure and completion go up. */
@NullMarked
package dev.fermata.internal.jobs;

import org.jspecify.annotations.NullMarked;
