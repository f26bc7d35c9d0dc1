/** The one workflow that follows a stored plan, and the activity that runs its steps. */
@NullMarked
package dev.fermata.temporal.engine;

import org.jspecify.annotations.NullMarked;
