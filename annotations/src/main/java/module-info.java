/** The annotations that mark suspending methods. */
module dev.fermata.annotation {
    exports dev.fermata.annotation;
}
