/** Asynchronous streams that are written and read as loops. */
module dev.fermata.flow {
    requires transitive dev.fermata;
    requires static org.jspecify;

    exports dev.fermata.flow;
}
