@file:JvmName("KotlinConcurrency")

package dev.fermata.benchmarks.peers

import java.util.concurrent.atomic.LongAdder
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeout
import kotlinx.coroutines.yield

fun launchAll(context: CoroutineContext, count: Int, done: LongAdder) = runBlocking(context) {
    repeat(count) { launch { done.increment() } }
}

fun yields(count: Int): Long {
    var turns = 0L
    runBlocking {
        repeat(2) {
            launch {
                repeat(count / 2) {
                    turns++
                    yield()
                }
            }
        }
    }
    return turns
}

fun pingPong(count: Int): Long = runBlocking {
    val ping = Channel<Int>()
    val pong = Channel<Int>()
    launch { repeat(count) { pong.send(ping.receive()) } }
    var sum = 0L
    for (i in 0 until count) {
        ping.send(i)
        sum += pong.receive()
    }
    sum
}

fun transfer(producer: CoroutineContext, consumer: CoroutineContext, capacity: Int, count: Int): Long = runBlocking {
    val channel = Channel<Int>(capacity)
    launch(producer) { for (i in 0 until count) channel.send(i) }
    async(consumer) {
        var sum = 0L
        repeat(count) { sum += channel.receive() }
        sum
    }.await()
}

fun timeouts(suspends: Boolean, count: Int): Long = runBlocking {
    var sum = 0L
    for (i in 0 until count) {
        sum += withTimeout(60_000) {
            if (suspends) yield()
            i
        }
    }
    sum
}

/** Starts coroutines that are parked when this returns, and gives what keeps them reachable. */
fun park(count: Int, started: LongAdder, woken: LongAdder): Any {
    val scope = CoroutineScope(Dispatchers.Default)
    repeat(count) {
        scope.launch {
            started.increment()
            delay(3_600_000)
            woken.increment()
        }
    }
    return scope
}
