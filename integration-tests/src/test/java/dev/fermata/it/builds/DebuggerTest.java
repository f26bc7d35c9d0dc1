package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.IMPORTS;
import static dev.fermata.it.builds.Project.QUIET;
import static dev.fermata.it.builds.Project.RUNTIME;
import static dev.fermata.it.builds.Project.path;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.StepRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Drives the JDK's debugger through a program that runs as written. */
@Timeout(120)
class DebuggerTest {
    private static final String PROGRAM = IMPORTS + """
            public class Greeter {
                @Suspend static String greet(String name) {
                    delay(1);
                    String greeting = "Hello, " + name;
                    delay(50);
                    return greeting + "!";
                }
                @Suspend static String run() { return withTimeout(java.time.Duration.ofMinutes(1), () -> greet("Ada")); }
                public static void main(String[] a) { System.out.println(runBlocking(GreeterCoroutines.run())); }
            }""";
    private static final int SECOND_DELAY = 6;

    @Test
    void aBreakpointAfterASuspensionIsHitAndADelayIsSteppedOver(@TempDir Path folder) throws Exception {
        Project project = new Project(folder);
        assertEquals(
                QUIET, project.javac("-g", "-cp", RUNTIME, "-d", "classes", project.write("Greeter.java", PROGRAM)));
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("main").setValue("Greeter");
        arguments
                .get("options")
                .setValue("-Dfermata.asWritten=true -cp \""
                        + path(RUNTIME, folder.resolve("classes").toString()) + '"');
        VirtualMachine vm = connector.launch(arguments);
        try {
            EventRequestManager requests = vm.eventRequestManager();
            ClassPrepareRequest loading = requests.createClassPrepareRequest();
            loading.addClassFilter("Greeter");
            loading.enable();
            ClassPrepareEvent loaded = next(vm, ClassPrepareEvent.class);
            requests.createBreakpointRequest(
                            loaded.referenceType().locationsOfLine(SECOND_DELAY).get(0))
                    .enable();
            vm.resume();

            BreakpointEvent hit = next(vm, BreakpointEvent.class);
            StackFrame top = hit.thread().frame(0);
            assertEquals("Hello, Ada", ((StringReference) top.getValue(top.visibleVariableByName("greeting"))).value());
            assertEquals(
                    List.of("greet", "lambda$run$0", "run"),
                    hit.thread().frames().stream()
                            .map(frame -> frame.location().method())
                            .filter(method -> method.declaringType().name().equals("Greeter"))
                            .map(method -> method.name())
                            .toList());
            StepRequest over = requests.createStepRequest(hit.thread(), StepRequest.STEP_LINE, StepRequest.STEP_OVER);
            over.addCountFilter(1);
            over.enable();
            vm.resume();

            StepEvent stepped = next(vm, StepEvent.class);
            assertEquals("Greeter:" + (SECOND_DELAY + 1), stepped.location().toString());
            Process process = vm.process();
            vm.dispose();
            assertEquals(List.of("Hello, Ada!"), process.inputReader().lines().toList());
            assertEquals(
                    1,
                    process.errorReader()
                            .lines()
                            .filter(line -> line.contains("as-written mode is on"))
                            .count());
        } finally {
            vm.process().destroyForcibly();
        }
    }

    /** Lets the program run until an event of this kind, and leaves it stopped there. */
    private static <E extends Event> E next(VirtualMachine vm, Class<E> kind) throws InterruptedException {
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (kind.isInstance(event)) {
                    return kind.cast(event);
                }
            }
            events.resume();
        }
    }
}
