package dev.fermata.reactor;

import reactor.blockhound.BlockHound;
import reactor.blockhound.integration.BlockHoundIntegration;

/**
 * For BlockHound, which finds it as a service. It allows the reads of the class path that the runtime makes once each, as class
 * loading does.
 */
public final class BlockHoundRules implements BlockHoundIntegration {
    /** For the service loader. */
    public BlockHoundRules() {}

    @Override
    public void applyTo(BlockHound.Builder builder) {
        builder.allowBlockingCallsInside("dev.fermata.linkage.Proxies", "load");
        builder.allowBlockingCallsInside("dev.fermata.companions.LineTable", "of");
        builder.allowBlockingCallsInside("dev.fermata.linkage.Weaving", "refuseHostOf");
        builder.allowBlockingCallsInside("dev.fermata.linkage.Targets", "tellOfCost");
        builder.allowBlockingCallsInside("dev.fermata.carried.CarriedValues", "<clinit>");
    }
}
