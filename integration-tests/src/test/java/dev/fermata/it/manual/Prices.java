package dev.fermata.it.manual;

import dev.fermata.annotation.Suspend;

interface Prices {
    @Suspend
    int of(String item);
}
