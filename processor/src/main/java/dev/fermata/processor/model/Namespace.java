package dev.fermata.processor.model;

import java.util.Set;
import java.util.function.Predicate;

/**
 * What the simple names in a companion mean, which decides when the printer may leave a qualifier out.
 *
 * @param shadowed the names that in parts of the file mean a type variable, a member type or an inherited field
 * @param shadowedMethods the names of the methods that its nested, local and anonymous classes have
 * @param own the names of its nested classes and fields
 * @param generic the names of the classes that are raw without type arguments
 * @param isInPackage whether its package has a class of a given name
 */
public record Namespace(
        Set<String> shadowed,
        Set<String> shadowedMethods,
        Set<String> own,
        Set<String> generic,
        Predicate<String> isInPackage) {}
