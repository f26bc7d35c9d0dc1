package dev.fermata.kotlin

import java.io.IOException
import java.util.concurrent.CompletableFuture
import java.util.concurrent.CopyOnWriteArrayList
import java.util.function.Supplier
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.jdk9.asPublisher
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeout

class Repository {
    val log = CopyOnWriteArrayList<String>()
    val waits = CompletableFuture<Boolean>()

    suspend fun load(id: Int): String? {
        if (id > 1) delay(1)
        if (id % 2 == 1) throw IOException("no $id")
        return if (id == 0) null else "user $id"
    }

    /** What [probe] gives at first, after a suspension, in a child and on another dispatcher. */
    suspend fun look(probe: Supplier<String>): List<String> {
        val first = probe.get()
        delay(1)
        return listOf(
            first,
            probe.get(),
            coroutineScope { async { probe.get() }.await() },
            withContext(Dispatchers.IO) { probe.get() },
        )
    }

    suspend fun hang(failsToCleanUp: Boolean) {
        try {
            waits.complete(true)
            awaitCancellation()
        } finally {
            withContext(NonCancellable) { delay(20) }
            log.add("cleaned up")
            if (failsToCleanUp) throw IOException("clean-up")
        }
    }

    suspend fun connect(): String {
        waits.complete(true)
        runCatching { awaitCancellation() }
        return "connection"
    }

    suspend fun expire() {
        withTimeout(1) { awaitCancellation() }
    }

    private val names = flow {
        for (id in 1..Int.MAX_VALUE) emit("user $id")
    }

    fun allNames() = names.asPublisher()
}
