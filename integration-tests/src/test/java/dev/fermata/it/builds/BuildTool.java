package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.setting;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a tool builds a project, and where it puts the results. */
enum BuildTool {
    MAVEN("target/classes", "target/generated-sources/annotations") {
        @Override
        Project.Run build(Project project, String... goals) throws IOException, InterruptedException {
            return project.maven(goals.length == 0 ? new String[] {"compile"} : goals);
        }
    },
    GRADLE("build/classes/java/main", "build/generated/sources/annotationProcessor/java/main") {
        @Override
        Project.Run build(Project project, String... goals) throws IOException, InterruptedException {
            List<String> arguments = new ArrayList<>(List.of(
                    "--quiet",
                    "--offline",
                    "--gradle-user-home",
                    Path.of("target/gradle").toAbsolutePath().toString()));
            arguments.addAll(goals.length == 0 ? List.of("classes") : List.of(goals));
            return project.run(setting("gradle").toString(), arguments.toArray(String[]::new));
        }
    };

    final String classes;
    final String generated;

    BuildTool(String classes, String generated) {
        this.classes = classes;
        this.generated = generated;
    }

    /** Without goals, compiles. */
    abstract Project.Run build(Project project, String... goals) throws IOException, InterruptedException;
}
