package dev.fermata.reactor;

import java.util.Map;
import reactor.blockhound.BlockHound;
import reactor.blockhound.integration.BlockHoundIntegration;

/**
 * For BlockHound, which finds it as a service. It allows the reads of the class path that the runtime makes once each, as class
 * loading does.
 */
public final class BlockHoundRules implements BlockHoundIntegration {
    /** The method of each class that reads. */
    static final Map<String, String> READERS = Map.of(
            "dev.fermata.carried.CarriedValues", "<clinit>",
            "dev.fermata.companions.LineTable", "of",
            "dev.fermata.linkage.ClassFile", "of",
            "dev.fermata.linkage.GeneratedClasses", "hasFile",
            "dev.fermata.linkage.Services", "load",
            "dev.fermata.linkage.Targets", "tellOfCost",
            "dev.fermata.linkage.Weaving", "refuseHostOf",
            "dev.fermata.reactor.ReactorContext", "<clinit>",
            "dev.fermata.reactor.Subscribing", "<clinit>");

    /** For the service loader. */
    public BlockHoundRules() {}

    @Override
    public void applyTo(BlockHound.Builder builder) {
        READERS.forEach(builder::allowBlockingCallsInside);
    }
}
