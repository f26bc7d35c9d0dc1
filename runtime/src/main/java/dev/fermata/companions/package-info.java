/** What the runtime knows of each companion: its rights of access and its table of lines. The module does not export it. */
@NullMarked
package dev.fermata.companions;

import org.jspecify.annotations.NullMarked;
