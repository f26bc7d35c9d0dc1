package dev.fermata.example;

import java.util.List;

/** An order as it was stored. */
record Order(long id, List<Line> lines, int total) {
    record Line(String item, int price) {}
}
