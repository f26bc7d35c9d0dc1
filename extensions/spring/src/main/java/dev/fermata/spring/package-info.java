/** Configures Spring Boot for suspending methods. It has nothing for an application to call. */
@NullMarked
package dev.fermata.spring;

import org.jspecify.annotations.NullMarked;
