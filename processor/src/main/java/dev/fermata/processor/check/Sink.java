package dev.fermata.processor.check;

import com.sun.source.util.TreePath;
import dev.fermata.processor.report.Problem;

/** Takes what a check finds. */
@FunctionalInterface
public interface Sink {
    void report(Problem problem, TreePath at, String message);
}
