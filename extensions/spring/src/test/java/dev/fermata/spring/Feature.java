package dev.fermata.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** One row of the table from which {@link DifferentialTest} writes a handler and its services, with and without {@code @Suspend}. */
record Feature(
        int id,
        boolean isReactive,
        List<String> advice,
        Place place,
        Returns returns,
        String outcome,
        String outer,
        boolean isBlock) {
    enum Place {
        METHOD,
        CLASS,
        IMPLEMENTATION,
        INTERFACE_METHOD,
        INTERFACE,
        INHERITED_METHOD,
        INHERITED
    }

    /** The result's type, and an expression of that type over the string {@code text}. */
    enum Returns {
        NOTHING("void", ""),
        TEXT("String", "text"),
        NUMBER("int", "text.length()"),
        OPTIONAL("Optional<String>", "Optional.of(text)"),
        ENTITY("ResponseEntity<String>", "ResponseEntity.accepted().body(text)"),
        MONO("Mono<String>", ""),
        FLUX("Flux<String>", ""),
        FLOW("Flow<String>", "");

        final String type;
        final String value;

        Returns(String type, String value) {
            this.type = type;
            this.value = value;
        }

        boolean isStream() {
            return compareTo(MONO) >= 0;
        }
    }

    static Feature random(int id, boolean isReactive, Random random) {
        List<String> advice = new ArrayList<>();
        if (random.nextInt(5) > 0) {
            advice.add("@Transactional(propagation = Propagation."
                    + pick(
                            random,
                            "REQUIRED",
                            "REQUIRED",
                            "REQUIRES_NEW",
                            "NESTED",
                            "SUPPORTS",
                            "NOT_SUPPORTED",
                            "MANDATORY",
                            "NEVER")
                    + pick(
                            random,
                            "",
                            ", rollbackFor = IOException.class",
                            ", noRollbackFor = ArithmeticException.class")
                    + ")");
        }
        Returns returns = pick(
                random,
                Stream.of(Returns.values())
                        .filter(each -> isReactive || !each.isStream())
                        .toArray(Returns[]::new));
        Place place = pick(random, Place.values());
        // Reactive security refuses a plain method that gives a Flow.
        if (random.nextInt(3) == 0 && returns != Returns.FLOW) {
            advice.add("@PreAuthorize(\"hasRole('" + pick(random, "CLERK", "OWNER") + "')\")");
        }
        if (random.nextInt(3) == 0) {
            advice.add("@Audited");
        }
        if (!isReactive && random.nextInt(4) == 0) {
            advice.add(pick(random, "@Cacheable(\"c" + id + "\")", "@Retryable(backoff = @Backoff(1))"));
        }
        return new Feature(
                id,
                isReactive,
                advice,
                place,
                returns,
                pick(random, "fine", "fine", "unchecked", "checked"),
                pick(random, "", "fine", "unchecked"),
                !returns.isStream() && random.nextInt(4) == 0);
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    String path() {
        return (isBlock ? "/async/" : "/") + id;
    }

    /** The types {@code Service}, {@code Outer} and {@code Handler}, each with the row's number. */
    String source(boolean suspends) {
        String mark = suspends ? "@Suspend " : "";
        String boxed = returns.type.replace("void", "Void").replace("int", "Integer");
        boolean isMono = isReactive && !suspends && !returns.isStream();
        String type = isMono ? "Mono<" + boxed + ">" : returns.type;
        String give = type.equals("void") ? "" : "return ";
        String head = mark + "public " + type + " work(Object bill) throws IOException";
        String caller = outer.isEmpty() ? "Service#" : "Outer#";
        String call = give + "next.work(desk.load());";
        String handler = "@GetMapping(\"" + path() + "\") ";
        if (!isBlock || isMono) {
            handler += mark + "public " + type + " handle() throws IOException { " + call + " }";
        } else if (suspends) {
            handler +=
                    "public Block<" + boxed + ", IOException> handle() { return App_Handler#Coroutines.later(this); }\n"
                            + "@Suspend " + type + " later() throws IOException { " + call + " }";
        } else {
            handler += "public Callable<" + boxed + "> handle() { return () -> { " + call
                    + (give.isEmpty() ? " return null;" : "") + " }; }";
        }
        return (service(head, head + " { " + body(suspends) + " }")
                        + "public static class Outer# { @Autowired Desk desk; @Autowired Service# next;\n@Transactional "
                        + head
                        + " { " + outerBody(suspends) + " } }\n"
                        + "@RestController public static class Handler# { @Autowired Desk desk; @Autowired " + caller
                        + " next;\n"
                        + handler + " }\n")
                .replace("#", "" + id);
    }

    private String service(String head, String method) {
        String marks = String.join(" ", advice) + " ";
        String members = " { @Autowired Desk desk;\n";
        if (place == Place.METHOD || place == Place.CLASS) {
            return at(marks, Place.CLASS) + "public static class Service#" + members + at(marks, Place.METHOD) + method
                    + " }\n";
        }
        String face = at(marks, Place.INTERFACE, Place.INHERITED) + "public interface Service# { "
                + at(marks, Place.INTERFACE_METHOD, Place.INHERITED_METHOD) + head + "; }\n";
        return place == Place.INHERITED || place == Place.INHERITED_METHOD
                ? face + "public abstract static class Base#" + members + method + " }\n"
                        + "public static class Bean# extends Base# implements Service# {}\n"
                : face + "public static class Bean# implements Service#" + members + at(marks, Place.IMPLEMENTATION)
                        + method + " }\n";
    }

    private String at(String marks, Place... places) {
        for (Place each : places) {
            if (each == place) {
                return marks;
            }
        }
        return "";
    }

    private String body(boolean suspends) {
        String pause = suspends ? "delay(1); " : "";
        String give = returns == Returns.NOTHING ? "" : "return " + returns.value + ";";
        String end = "desk.end(\"" + outcome + "\")";
        if (!isReactive) {
            return "desk.write(\"first\"); " + pause + "String text = desk.pay(bill); "
                    + (suspends
                            ? "coroutineScope(scope -> { desk.write(\"second\"); delay(1); }); "
                            : "desk.write(\"second\"); ")
                    + end + "; " + give;
        }
        String work = "desk.writeLater(\"first\").then(desk.endLater(\"" + outcome + "\"))";
        if (returns.isStream()) {
            return pause + "return " + asResult(work) + ";";
        }
        return suspends
                ? pause + "String text = awaitMono(" + work + "); " + give
                : "return " + work + (returns == Returns.NOTHING ? ".then();" : ".map(text -> " + returns.value + ");");
    }

    private String asResult(String publisher) {
        return switch (returns) {
            case FLOW -> "Reactive.flow(" + publisher + ")";
            case FLUX -> "Flux.from(" + publisher + ")";
            default -> "Flux.from(" + publisher + ").singleOrEmpty()";
        };
    }

    private String outerBody(boolean suspends) {
        String write = "desk.writeLater(\"outer\")";
        String end = "desk.endLater(\"" + outer + "\")";
        if (returns.isStream()) {
            String inner = returns == Returns.FLOW ? "Reactive.flux(next.work(bill))" : "next.work(bill)";
            return "return " + asResult(write + ".thenMany(" + inner + ").concatWith(" + end + ".ignoreElement())")
                    + ";";
        } else if (isReactive && !suspends) {
            return "return " + write + ".then(Mono.defer(() -> desk.get(() -> next.work(bill)))).singleOptional()"
                    + ".flatMap(result -> " + end + ".then(Mono.justOrEmpty(result)));";
        }
        boolean hasResult = returns != Returns.NOTHING;
        return (isReactive ? "awaitMono(" + write + "); " : "desk.write(\"outer\"); ")
                + (hasResult ? "var result = " : "") + "next.work(bill); "
                + (isReactive ? "awaitMono(" + end + ");" : "desk.end(\"" + outer + "\");")
                + (hasResult ? " return result;" : "");
    }
}
