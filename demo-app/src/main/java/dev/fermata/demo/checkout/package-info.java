/** An order as steps, against services on loopback. */
@NullMarked
package dev.fermata.demo.checkout;

import org.jspecify.annotations.NullMarked;
