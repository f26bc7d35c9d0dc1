@file:JvmName("KotlinFlows")
@file:OptIn(ExperimentalCoroutinesApi::class)

package dev.fermata.benchmarks.peers

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.async
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.yield

private fun numbers(count: Int) = flow { for (i in 0 until count) emit(i) }

private fun sum(flow: Flow<Int>): Long = runBlocking {
    var sum = 0L
    flow.collect { sum += it }
    sum
}

fun pipeline(count: Int) = sum(numbers(count).map { it * 3 }.filter { it % 2 == 0 })

fun loop(count: Int): Long = runBlocking {
    var sum = 0L
    for (n in numbers(count).map { it * 3 }.filter { it % 2 == 0 }.produceIn(this)) sum += n
    sum
}

fun hop(count: Int, producer: CoroutineContext, capacity: Int) = sum(numbers(count).flowOn(producer).buffer(capacity))

/** Kotlin has no ordered form. One call waits to be sent and one is being awaited, beside those in the buffer. */
fun concurrent(count: Int, atOnce: Int) = sum(
    channelFlow {
        numbers(count).collect { n ->
            send(async {
                yield()
                n
            })
        }
    }.buffer(atOnce - 2).map { it.await() })

fun nested(words: List<List<Int>>) =
    sum(words.asFlow().flatMapConcat { word -> word.asFlow().flatMapConcat { flowOf(it, it and 7) } })

val ignoring = FlowCollector<Int> {}

fun others(round: Int, count: Int, collector: FlowCollector<Int>) = runBlocking {
    val source = when (round % 5) {
        0 -> flow { for (i in count downTo 1) emit(i) }
        1 -> flow { for (i in 0 until count) emit(i * i) }
        2 -> flow { for (i in 0 until count) { yield(); emit(i) } }
        3 -> flow { for (i in 0 until count step 2) { emit(i); emit(i) } }
        else -> List(count) { 1 }.asFlow()
    }
    source.collect(collector)
    val flow = source.map { it + 1 }.filter { it % 5 != 0 }
    flow.collect(collector)
    flow.flatMapConcat { flowOf(it) }.buffer(8).collect(collector)
    flow.flatMapConcat { listOf(it).asFlow() }.collect(collector)
}
