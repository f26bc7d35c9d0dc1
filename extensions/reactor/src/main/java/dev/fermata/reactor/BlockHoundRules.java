package dev.fermata.reactor;

import reactor.blockhound.BlockHound;
import reactor.blockhound.integration.BlockHoundIntegration;

/**
 * For BlockHound, which finds it as a service. It allows the two reads of the class path that the runtime makes as class loading
 * does: the list of proxy handlers, once, and a companion's line table, when a failure first passes through that companion.
 */
public final class BlockHoundRules implements BlockHoundIntegration {
    /** For the service loader. */
    public BlockHoundRules() {}

    @Override
    public void applyTo(BlockHound.Builder builder) {
        builder.allowBlockingCallsInside("dev.fermata.linkage.Proxies", "load");
        builder.allowBlockingCallsInside("dev.fermata.companions.LineTable", "of");
    }
}
