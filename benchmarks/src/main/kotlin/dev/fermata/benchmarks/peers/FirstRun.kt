@file:JvmName("KotlinFirstRun")

package dev.fermata.benchmarks.peers

import kotlinx.coroutines.delay
import kotlinx.coroutines.runBlocking

fun main() {
    println(runBlocking {
        delay(1)
        "done"
    })
}
