package dev.fermata.benchmarks.peers

import kotlin.coroutines.Continuation
import kotlin.coroutines.resume
import kotlin.coroutines.suspendCoroutine
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.launch
import kotlinx.coroutines.slf4j.MDCContext
import org.slf4j.MDC

class KotlinLogged {
    private var parked: Continuation<Int>? = null

    fun run(count: Int): Long {
        var sum = 0L
        CoroutineScope(Dispatchers.Unconfined).launch(MDCContext(mapOf("user" to "ada", "request" to "7"))) {
            repeat(count) { sum += suspendCoroutine<Int> { parked = it } + MDC.get("request").length }
        }
        while (true) {
            val next = parked ?: return sum
            parked = null
            next.resume(0)
        }
    }
}
