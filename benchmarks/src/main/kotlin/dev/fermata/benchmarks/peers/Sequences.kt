@file:JvmName("KotlinSequences")

package dev.fermata.benchmarks.peers

fun up(count: Int) = sequence { for (i in 0 until count) yield(i) }

fun down(count: Int) = sequence { for (i in count - 1 downTo 0) yield(i) }

fun pairs(count: Int) = sequence {
    for (i in 0 until count / 2) {
        yield(2 * i)
        yield(2 * i + 1)
    }
}

fun sumInPlace(count: Int): Long {
    var sum = 0L
    for (element in up(count)) sum += element
    return sum
}
