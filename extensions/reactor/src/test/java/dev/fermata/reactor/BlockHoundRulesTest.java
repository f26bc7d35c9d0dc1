package dev.fermata.reactor;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlockHoundRulesTest {
    /** BlockHound says nothing of a rule whose method has been renamed. */
    @Test
    void eachRuleNamesAMethodThatExists() throws ClassNotFoundException {
        for (Map.Entry<String, String> rule : BlockHoundRules.READERS.entrySet()) {
            Class<?> type = Class.forName(rule.getKey(), false, getClass().getClassLoader());
            assertTrue(
                    rule.getValue().equals("<clinit>")
                            || Stream.of(type.getDeclaredMethods())
                                    .anyMatch(method -> method.getName().equals(rule.getValue())),
                    rule::toString);
        }
    }
}
