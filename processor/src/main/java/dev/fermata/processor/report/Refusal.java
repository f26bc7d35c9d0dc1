package dev.fermata.processor.report;

/** Gives up on one method. The others are still read, so one build shows the mistakes of all. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Finding finding;

    public Refusal(Finding finding) {
        super(finding.text(), null, false, false);
        this.finding = finding;
    }

    public Finding finding() {
        return finding;
    }
}
