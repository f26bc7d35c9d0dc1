/** Runs Spring's advice around a suspending call. Its classes are public only for Spring and each other. */
@NullMarked
package dev.fermata.spring.proxy;

import org.jspecify.annotations.NullMarked;
