package dev.fermata.it.modes;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** A test of something that differs in as-written mode, as docs/as-written.md says. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@DisabledIfSystemProperty(named = "fermata.asWritten", matches = "true")
public @interface MachinesOnly {
    /** The difference. */
    String value();
}
