/** What differs between releases of Spring. Its classes are public only for the rest of the extension. */
@NullMarked
package dev.fermata.spring.release;

import org.jspecify.annotations.NullMarked;
