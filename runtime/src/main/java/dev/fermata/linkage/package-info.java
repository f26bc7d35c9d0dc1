/** What generated code calls. It is public for that reason alone; programs have no use for it. */
@NullMarked
package dev.fermata.linkage;

import org.jspecify.annotations.NullMarked;
