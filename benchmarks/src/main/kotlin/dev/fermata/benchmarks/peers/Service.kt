@file:JvmName("KotlinService")

package dev.fermata.benchmarks.peers

import java.util.concurrent.Executor
import java.util.function.BiConsumer
import java.util.function.IntConsumer
import kotlin.coroutines.resume
import kotlinx.coroutines.*

/** The client of a back end, which is compiled after this file. */
interface KotlinBackEnd {
    fun call(millis: Int, callback: IntConsumer): Int

    fun cancel(id: Int)
}

private suspend fun KotlinBackEnd.ask(millis: Int): Int = suspendCancellableCoroutine { waiter ->
    val id = call(millis) { waiter.resume(it) }
    waiter.invokeOnCancellation { cancel(id) }
}

fun endpoint(loop: Executor, limit: Long, a: KotlinBackEnd, b: KotlinBackEnd, c: KotlinBackEnd): BiConsumer<Int, IntConsumer> {
    val server = CoroutineScope(SupervisorJob() + loop.asCoroutineDispatcher())
    return BiConsumer { millis, answer ->
        server.launch(start = CoroutineStart.UNDISPATCHED) {
            answer.accept(withTimeoutOrNull(limit) {
                val first = async(start = CoroutineStart.UNDISPATCHED) { a.ask(millis) }
                val second = async(start = CoroutineStart.UNDISPATCHED) { b.ask(millis) }
                c.ask(millis) + first.await() + second.await()
            } ?: -1)
        }
    }
}
