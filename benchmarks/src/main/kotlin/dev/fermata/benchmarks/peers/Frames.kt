@file:JvmName("KotlinFrames")

package dev.fermata.benchmarks.peers

import kotlin.coroutines.Continuation
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.resume
import kotlin.coroutines.startCoroutine
import kotlin.coroutines.suspendCoroutine

/** Runs a coroutine without a dispatcher, and resumes it each time it parks. */
class KotlinDriver : Continuation<Long> {
    @JvmField var parkAt = -1
    private var parked: Continuation<Int>? = null
    private var total = 0L

    override val context get() = EmptyCoroutineContext

    override fun resumeWith(result: Result<Long>) {
        total = result.getOrThrow()
    }

    suspend fun park(): Int = suspendCoroutine { parked = it }

    suspend fun pass(x: Int): Int = if (x % 100 == parkAt) park() + x else x

    fun run(body: suspend () -> Long): Long {
        body.startCoroutine(this)
        while (true) {
            val next = parked ?: return total
            parked = null
            next.resume(0)
        }
    }
}

private suspend fun inner(driver: KotlinDriver, x: Int) = driver.pass(x) + 1

private suspend fun middle(driver: KotlinDriver, x: Int) = inner(driver, x) + 1

private suspend fun outer(driver: KotlinDriver, x: Int) = middle(driver, x) + 1

fun calls(driver: KotlinDriver, count: Int) = driver.run {
    var sum = 0L
    for (i in 0 until count) sum += outer(driver, i)
    sum
}

interface KotlinStep {
    suspend fun apply(driver: KotlinDriver, x: Int): Int
}

private class First : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private class Second : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private class Third : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private class Fourth : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private class Fifth : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private class Sixth : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private class Seventh : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private class Eighth : KotlinStep {
    override suspend fun apply(driver: KotlinDriver, x: Int) = driver.pass(x) + 1
}

private const val TURN = 24

fun steps(implementations: Int): Array<KotlinStep> {
    val all = arrayOf(First(), Second(), Third(), Fourth(), Fifth(), Sixth(), Seventh(), Eighth())
    return Array(TURN) { all[it % implementations] }
}

private suspend fun middle(driver: KotlinDriver, step: KotlinStep, x: Int) = step.apply(driver, x) + 1

private suspend fun outer(driver: KotlinDriver, step: KotlinStep, x: Int) = middle(driver, step, x) + 1

fun stepCalls(driver: KotlinDriver, steps: Array<KotlinStep>, count: Int) = driver.run {
    var sum = 0L
    for (i in 0 until count) sum += outer(driver, steps[i % TURN], i)
    sum
}

private suspend fun descend(driver: KotlinDriver, depth: Int): Int =
    (if (depth == 1) driver.park() else descend(driver, depth - 1)) + 1

fun resumes(driver: KotlinDriver, depth: Int, count: Int) = driver.run {
    var sum = 0L
    for (i in 0 until count) sum += descend(driver, depth)
    sum
}
