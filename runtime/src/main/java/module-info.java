/** The runtime that drives generated state machines. */
module dev.fermata {
    requires transitive dev.fermata.annotation;
    requires static org.jspecify;
    requires static org.junit.jupiter.api;

    exports dev.fermata;
    exports dev.fermata.core;
    exports dev.fermata.generated;
    exports dev.fermata.linkage;
    exports dev.fermata.test;

    uses dev.fermata.linkage.ProxyHandler;
    uses dev.fermata.linkage.ThreadBinding;
}
