/** Suspending handlers in WebFlux and MVC. Its classes are public only for Spring and each other. */
@NullMarked
package dev.fermata.spring.web;

import org.jspecify.annotations.NullMarked;
