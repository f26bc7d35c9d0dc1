package dev.fermata.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import dev.fermata.processor.check.Verdicts;

/**
 * Starts the checks in every compilation that has the processor jar on its path. A processor would not start for
 * sources without annotations, and those too can call a suspending method by mistake.
 */
@AutoService(Plugin.class)
public final class FermataPlugin implements Plugin {
    /** For javac. */
    public FermataPlugin() {}

    @Override
    public String getName() {
        return "Fermata";
    }

    @Override
    public boolean autoStart() {
        return true;
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        Verdicts.listenTo(task);
    }
}
