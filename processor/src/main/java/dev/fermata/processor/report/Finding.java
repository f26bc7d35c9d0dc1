package dev.fermata.processor.report;

/**
 * A problem at the tree that spans the characters from {@code start} to {@code end} of the file being read.
 *
 * @param isEcho whether it merely follows from a mistake that is reported elsewhere
 */
public record Finding(Problem problem, String text, int start, int end, boolean isEcho) {
    public Finding asEcho() {
        return new Finding(problem, text, start, end, true);
    }
}
