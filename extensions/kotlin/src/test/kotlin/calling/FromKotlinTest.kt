package dev.fermata.kotlin

import dev.fermata.Coroutines
import dev.fermata.core.MissingStateMachineError
import java.io.IOException
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.future.await
import kotlinx.coroutines.jdk9.asFlow
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows

class FromKotlinTest {
    private val prices = Prices()

    @Test
    fun aMethodIsAwaitedThroughItsEntryPoint() = runBlocking<Unit> {
        val price = Coroutines.future(PricesCoroutines.price(prices, "tea")).await()
        assertEquals(3, price)
        assertThrows<IOException> { Coroutines.future(PricesCoroutines.price(prices, "")).await() }
    }

    @Test
    fun cancellationReachesIt() = runBlocking {
        val job = launch(start = CoroutineStart.UNDISPATCHED) { Coroutines.future(PricesCoroutines.hang(prices)).await() }
        prices.waits.await()
        job.cancel()
        assertTrue(prices.cleanedUp.await())
    }

    @Test
    fun aFlowIsReadThroughAPublisher() = runBlocking {
        val ticks = PricesCoroutines.ticks(prices).toPublisher().asFlow()
        assertEquals(listOf(1, 2, 3), ticks.take(3).toList())
        assertTrue(prices.cleanedUp.await())
    }

    @Test
    fun aDirectCallSaysWhatToWrite() {
        val message = assertThrows<MissingStateMachineError> { runBlocking { prices.price("tea") } }.message!!
        assertTrue(message.contains("Write Coroutines.future(PricesCoroutines.price(...)).await()"), message)
    }
}
