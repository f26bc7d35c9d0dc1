package dev.fermata.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.Channel;
import dev.fermata.FailureHandler;
import dev.fermata.Registration;
import dev.fermata.RetryPolicy;
import dev.fermata.Sequence;
import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Discarding;
import dev.fermata.flow.internal.Flattening;
import dev.fermata.flow.internal.Generating;
import dev.fermata.flow.internal.Iterating;
import dev.fermata.flow.internal.Listed;
import dev.fermata.flow.internal.Plain;
import dev.fermata.flow.internal.Pulling;
import dev.fermata.flow.internal.Receiving;
import dev.fermata.flow.internal.Source;
import dev.fermata.flow.internal.Staged.Kind;
import dev.fermata.linkage.Cursor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Flow.Publisher;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Many values, later. A flow is cold: it does nothing until it is read, and starts afresh for each reader. A method marked
 * {@code @Generator} with an {@link Emitter} writes one, and a for-each reads it:
 *
 * <pre>{@code
 * for (String line : log.buffer(2).each()) {
 *     if (line.contains("ERROR")) return line;
 * }
 * }</pre>
 *
 * These rules hold for every method here, unless it says otherwise.
 *
 * <ul>
 *   <li><b>Pace.</b> The upstream runs only while the consumer waits for it. An operator that lets it run ahead says how far.
 *   <li><b>Threads.</b> Everything runs on the consumer's dispatcher and in its context, but for what stands before a
 *       {@link #runOn}.
 *   <li><b>Leaving.</b> When the consumer fails, is cancelled or has had enough, everything upstream is cancelled, and its
 *       {@code finally} blocks end before the consumer goes on. A failure in those is thrown at the consumer.
 *   <li><b>Failure.</b> It reaches the consumer unwrapped, after the elements that were emitted before it. javac does not
 *       see a checked one; {@code Coroutines.mayThrow} makes it catchable. If the upstream ran ahead into a failure that the
 *       consumer never reached, that goes to the {@link FailureHandler}.
 *   <li><b>Functions</b> may suspend if the lambda stands in suspending code. Elements may be null.
 * </ul>
 *
 * Plain code starts a suspending method of this class through {@code FlowCoroutines}, as in
 * {@code runBlocking(FlowCoroutines.toList(flow))}.
 *
 * @param <T> the type of the elements
 */
public final class Flow<T extends @Nullable Object> {
    final Source<T> source;

    Flow(Source<T> source) {
        this.source = source;
    }

    // Where elements come from.

    /**
     * A flow of these values.
     *
     * @param values the elements, which are copied
     * @param <T> their type
     * @return the flow
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T extends @Nullable Object> Flow<T> of(T... values) {
        return new Flow<>(new Listed<T>(values.clone()));
    }

    /**
     * The elements of {@code values}, which each reader iterates anew. A {@link Sequence} is closed if the reader leaves.
     *
     * @param values the elements, whose iterator should not block
     * @param <T> their type
     * @return the flow
     */
    public static <T extends @Nullable Object> Flow<T> from(Iterable<? extends T> values) {
        requireNonNull(values, "values");
        return new Flow<>(Iterating.<T>source(values));
    }

    /**
     * What is received from {@code channel}, until that is closed. Readers share its elements, and none closes it.
     * An element that has been received is the flow's: if an operator gives it up, it goes to {@link #onDiscard}.
     *
     * @param channel the channel
     * @param <T> the type of the elements
     * @return the flow
     */
    public static <T> Flow<T> from(Channel<? extends T> channel) {
        requireNonNull(channel, "channel");
        return new Flow<>(Receiving.<T>source(channel));
    }

    /**
     * What {@code publisher} sends. Each reader subscribes, requests one element each time it wants one, and cancels if it
     * leaves. Add {@link #buffer} to request ahead.
     *
     * @param publisher the publisher
     * @param <T> the type of the elements
     * @return the flow
     */
    public static <T> Flow<T> from(Publisher<? extends T> publisher) {
        return SubscribingCoroutines.read(requireNonNull(publisher, "publisher"));
    }

    /**
     * The numbers 0, 1, 2 and so on, one after each {@code period}. A slow consumer gets the latest, and misses those between.
     * Each period begins at the tick before, so in real time the ticks fall behind by the delays of the timer.
     *
     * <pre>{@code
     * for (long tick : Flow.ticker(Duration.ofSeconds(1)).each()) show("Tick " + tick);
     * }</pre>
     *
     * @param period the time before the first tick, and between ticks
     * @return a flow that never ends
     * @throws IllegalArgumentException unless {@code period} is positive
     */
    public static Flow<Long> ticker(Duration period) {
        return SourcesCoroutines.count(Limits.positive(period, "period")).conflate();
    }

    /**
     * What a call emits, as in {@code Flow.generate(out -> FooCoroutines.fill(out))}. The entry point of a generator does this.
     *
     * @param body gives the call for each reader's emitter
     * @param <T> the type of the elements
     * @return a flow that ends when the call does
     */
    public static <T extends @Nullable Object> Flow<T> generate(
            Function<? super Emitter<T>, ? extends Block<?, ?>> body) {
        requireNonNull(body, "body");
        return new Flow<>(new Generating<T>(outlet -> body.apply(new Emitter<>(outlet))));
    }

    /**
     * What {@code body} and the coroutines that it starts send to a channel. The flow ends when {@code body} returns or the
     * channel is closed; {@code body} is cancelled if it is still running then, or when the consumer leaves.
     *
     * <pre>{@code
     * Flow<String> both = Flow.produce(0, out -> together(
     *         () -> out.send(client.fetch(url)), () -> out.send(client.fetch(mirror))));
     * }</pre>
     *
     * @param capacity how far the senders may run ahead
     * @param body runs for each reader, as a coroutine of its own
     * @param <T> the type of the elements, which may not be null
     * @return the flow
     * @throws IllegalArgumentException if {@code capacity} is negative
     */
    public static <T> Flow<T> produce(int capacity, SuspendConsumer<Channel<T>, ?> body) {
        return SourcesCoroutines.produce(Limits.atLeast(0, capacity, "capacity"), requireNonNull(body, "body"));
    }

    /**
     * {@link #produce} for plain code.
     *
     * @param capacity how far the senders may run ahead
     * @param body gives the call that sends
     * @param <T> the type of the elements, which may not be null
     * @return the flow
     */
    public static <T> Flow<T> produceBlock(int capacity, Function<Channel<T>, ? extends Block<?, ?>> body) {
        return SourcesCoroutines.produceBlock(Limits.atLeast(0, capacity, "capacity"), requireNonNull(body, "body"));
    }

    /**
     * What a callback API gives to {@code trySend} on a channel, from any thread, until it closes that channel. A callback
     * cannot wait, so if the buffer overflows, the flow fails with an {@code IllegalStateException} after what it has buffered.
     *
     * <pre>{@code
     * Flow<ActionEvent> clicks = Flow.fromCallback(16, out -> {
     *     ActionListener listener = out::trySend;
     *     button.addActionListener(listener);
     *     return () -> button.removeActionListener(listener);
     * });
     * }</pre>
     *
     * @param capacity how many unread elements are kept
     * @param subscribe registers the callback for each reader, and gives what removes it when the reader leaves or ends
     * @param <T> the type of the elements, which may not be null
     * @return the flow
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public static <T> Flow<T> fromCallback(int capacity, Function<Channel<T>, ? extends Registration> subscribe) {
        return fromCallback(capacity, WhenFull.FAIL, subscribe);
    }

    /**
     * {@link #fromCallback(int, Function)} for elements that may be missed, or a source that can be paused.
     *
     * @param capacity how many unread elements are kept
     * @param whenFull what an element beyond those does. Under {@link WhenFull#WAIT}, {@code trySend} is false and the
     *     element stays the caller's
     * @param subscribe registers the callback for each reader, and gives what removes it
     * @param <T> the type of the elements, which may not be null
     * @return the flow
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public static <T> Flow<T> fromCallback(
            int capacity, WhenFull whenFull, Function<Channel<T>, ? extends Registration> subscribe) {
        return SourcesCoroutines.listen(
                Limits.atLeast(1, capacity, "capacity"),
                requireNonNull(whenFull, "whenFull"),
                requireNonNull(subscribe, "subscribe"));
    }

    /**
     * The elements of each flow in turn. One starts when the one before has ended.
     *
     * @param flows the flows
     * @param <T> the type of the elements
     * @return the flow
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T extends @Nullable Object> Flow<T> concat(Flow<? extends T>... flows) {
        return Flow.<Flow<? extends T>>from(List.of(flows)).<T>flatMap(flow -> flow);
    }

    /**
     * The elements of all the flows, as they come. They run side by side, each one element ahead. If one fails, the
     * others are cancelled.
     *
     * <pre>{@code
     * Flow<String> all = Flow.merge(Flow.from(lines), Flow.of("a", "b"));
     * }</pre>
     *
     * @param flows the flows
     * @param <T> the type of the elements
     * @return a flow that ends when all have
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T extends @Nullable Object> Flow<T> merge(Flow<? extends T>... flows) {
        return CombiningCoroutines.<T>merge(List.of(flows));
    }

    // One element at a time.

    /**
     * What {@code function} gives for each element.
     *
     * @param function the function
     * @param <R> the type of its result
     * @return the flow
     */
    public <R extends @Nullable Object> Flow<R> map(SuspendFunction<? super T, ? extends R, ?> function) {
        return Plain.isFunction(requireNonNull(function, "function"))
                ? Stages.<R>of(this, Kind.MAP, function)
                : SequentialCoroutines.<T, R>map(this, function);
    }

    /**
     * {@link #map} with a step that suspends, for plain code: {@code urls.mapBlock(url -> ClientCoroutines.fetch(client, url))}.
     *
     * @param function gives the call whose result takes the element's place
     * @param <R> the type of that result
     * @return the flow
     */
    public <R extends @Nullable Object> Flow<R> mapBlock(
            Function<? super T, ? extends Block<? extends R, ?>> function) {
        return map(new Starting<T, R>(function));
    }

    /**
     * The elements that pass {@code test}.
     *
     * @param test the test
     * @return the flow
     */
    public Flow<T> filter(SuspendFunction<? super T, Boolean, ?> test) {
        return Plain.isFunction(requireNonNull(test, "test"))
                ? Stages.<T>of(this, Kind.FILTER, test)
                : SequentialCoroutines.filter(this, test);
    }

    /**
     * The elements of the flow that {@code function} gives for each element, one flow after another.
     *
     * @param function the function
     * @param <R> the type of the inner elements
     * @return the flow
     */
    public <R extends @Nullable Object> Flow<R> flatMap(
            SuspendFunction<? super T, ? extends Flow<? extends R>, ?> function) {
        return new Flow<>(new Flattening<T, Flow<? extends R>, R>(
                source, requireNonNull(function, "function"), inner -> inner.source));
    }

    /**
     * The same elements, each after {@code action} has seen it.
     *
     * @param action the action
     * @return the flow
     */
    public Flow<T> onEach(SuspendConsumer<? super T, ?> action) {
        return Plain.isAction(requireNonNull(action, "action"))
                ? Stages.onEach(this, action)
                : SequentialCoroutines.onEach(this, action);
    }

    /**
     * The first {@code count} elements. The upstream is cancelled when the consumer asks for one more, or leaves;
     * with 0 it is never started.
     *
     * @param count how many at most
     * @return the flow
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public Flow<T> take(long count) {
        return Stages.take(this, Limits.atLeast(0, count, "count"));
    }

    /**
     * The elements before the first that fails {@code test}. The upstream is then cancelled.
     *
     * @param test the test
     * @return the flow
     */
    public Flow<T> takeWhile(SuspendFunction<? super T, Boolean, ?> test) {
        return Plain.isFunction(requireNonNull(test, "test"))
                ? Stages.<T>of(this, Kind.WHILE, test)
                : SequentialCoroutines.takeWhile(this, test);
    }

    /**
     * The elements after the first {@code count}.
     *
     * @param count how many to skip
     * @return the flow
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public Flow<T> drop(long count) {
        return Stages.drop(this, Limits.atLeast(0, count, "count"));
    }

    /**
     * {@code initial}, and then the running total after each element: for 1, 2, 3 and a sum from 0, it gives 0, 1, 3, 6.
     *
     * @param initial the total of no elements
     * @param step gives the next total from the last one and an element
     * @param <R> the type of the total
     * @return the flow
     */
    public <R extends @Nullable Object> Flow<R> scan(
            R initial, SuspendBiFunction<? super R, ? super T, ? extends R, ?> step) {
        return SequentialCoroutines.<T, R>scan(this, initial, requireNonNull(step, "step"));
    }

    /**
     * The elements that do not equal the one before.
     *
     * @return the flow
     */
    public Flow<T> distinctUntilChanged() {
        return Stages.distinctUntilChanged(this);
    }

    // Side by side.

    /**
     * What {@code function} gives for each element, in the order of the elements, with up to {@code limit} calls running at
     * once. A result that waits for its turn counts as running. If a call fails, the others are cancelled, and the consumer
     * gets the results up to the first that is missing, and then the failure.
     *
     * <pre>{@code
     * List<String> pages = Flow.of(url, mirror).mapConcurrent(8, each -> client.fetch(each)).toList();
     * }</pre>
     *
     * @param limit how many calls at most
     * @param function the function, of which each call is a coroutine
     * @param <R> the type of its result
     * @return the flow
     * @throws IllegalArgumentException if {@code limit} is less than 1
     */
    public <R extends @Nullable Object> Flow<R> mapConcurrent(
            int limit, SuspendFunction<? super T, ? extends R, ?> function) {
        return concurrently(limit, true, function);
    }

    /**
     * {@link #mapConcurrent} for plain code.
     *
     * @param limit how many calls at most
     * @param function gives the call for an element
     * @param <R> the type of its result
     * @return the flow
     */
    public <R extends @Nullable Object> Flow<R> mapConcurrentBlock(
            int limit, Function<? super T, ? extends Block<? extends R, ?>> function) {
        return concurrently(limit, true, new Starting<T, R>(function));
    }

    /**
     * Like {@link #mapConcurrent}, but the results come as the calls end, so that a slow one holds up no other.
     *
     * @param limit how many calls at most
     * @param function the function, of which each call is a coroutine
     * @param <R> the type of its result
     * @return the flow
     */
    public <R extends @Nullable Object> Flow<R> mapConcurrentUnordered(
            int limit, SuspendFunction<? super T, ? extends R, ?> function) {
        return concurrently(limit, false, function);
    }

    /**
     * {@link #mapConcurrentUnordered} for plain code.
     *
     * @param limit how many calls at most
     * @param function gives the call for an element
     * @param <R> the type of its result
     * @return the flow
     */
    public <R extends @Nullable Object> Flow<R> mapConcurrentUnorderedBlock(
            int limit, Function<? super T, ? extends Block<? extends R, ?>> function) {
        return concurrently(limit, false, new Starting<T, R>(function));
    }

    private <R extends @Nullable Object> Flow<R> concurrently(
            int limit, boolean keepsOrder, SuspendFunction<? super T, ? extends R, ?> function) {
        return ConcurrentlyCoroutines.<T, R>map(
                this, Limits.atLeast(1, limit, "limit"), keepsOrder, requireNonNull(function, "function"));
    }

    /**
     * The first elements of both flows combined, then the second, and so on. They run side by side, each one element ahead.
     * When a pair cannot be made because one has ended or failed, the other is cancelled.
     *
     * @param other the second flow
     * @param combine gives the element for a pair
     * @param <U> the type of the other's elements
     * @param <R> the type of the result
     * @return the flow
     */
    public <U extends @Nullable Object, R extends @Nullable Object> Flow<R> zip(
            Flow<U> other, SuspendBiFunction<? super T, ? super U, ? extends R, ?> combine) {
        return CombiningCoroutines.<T, U, R>zip(
                this, requireNonNull(other, "other"), requireNonNull(combine, "combine"));
    }

    /**
     * The latest elements of both flows combined, each time either gives one, once both have. They run as in {@link #merge}.
     *
     * @param other the second flow
     * @param combine gives the element for a pair
     * @param <U> the type of the other's elements
     * @param <R> the type of the result
     * @return a flow that ends when both have
     */
    public <U extends @Nullable Object, R extends @Nullable Object> Flow<R> combineLatest(
            Flow<U> other, SuspendBiFunction<? super T, ? super U, ? extends R, ?> combine) {
        return CombiningCoroutines.<T, U, R>combineLatest(
                this, requireNonNull(other, "other"), requireNonNull(combine, "combine"));
    }

    /**
     * The elements of the flow that {@code function} gives for the latest element. A newer element cancels that flow, or the
     * function if it is still running, and waits for its clean-up. The upstream runs freely, and the inner flow one element ahead.
     *
     * @param function the function
     * @param <R> the type of the inner elements
     * @return a flow that ends when the upstream and the last inner flow have
     */
    public <R extends @Nullable Object> Flow<R> switchMap(
            SuspendFunction<? super T, ? extends Flow<? extends R>, ?> function) {
        return CombiningCoroutines.<T, R>switchMap(this, requireNonNull(function, "function"));
    }

    /**
     * The same elements, with the upstream running beside the consumer. It stops with one element in hand when
     * {@code capacity} more are unread.
     *
     * @param capacity the size of the buffer
     * @return the flow
     * @throws IllegalArgumentException if {@code capacity} is negative
     */
    public Flow<T> buffer(int capacity) {
        return CombiningCoroutines.buffer(this, Limits.atLeast(0, capacity, "capacity"));
    }

    /**
     * The newest element each time the consumer asks. The upstream runs freely, and the elements between are discarded.
     *
     * @return the flow
     */
    public Flow<T> conflate() {
        return CombiningCoroutines.conflate(this);
    }

    /**
     * The same elements, with the upstream running in {@code context}, such as {@code Dispatchers.BLOCKING}. Alone this changes
     * threads twice for each element; with a {@link #buffer} directly after it, only when the buffer is full or empty.
     *
     * @param context a dispatcher, or other elements to add to the consumer's context
     * @return the flow
     */
    public Flow<T> runOn(CoroutineContext context) {
        return new Flow<>(new Sequential.Moved<>(this, requireNonNull(context, "context")));
    }

    // Time.

    /**
     * Lists of up to {@code size} elements. A list is given when it is full, {@code time} after it was begun with its first
     * element, or when the upstream ends or fails. None is empty. The upstream runs up to 64 elements ahead.
     *
     * @param size the most elements in a list
     * @param time the longest that a list waits for more
     * @return the flow, whose lists are the consumer's own
     * @throws IllegalArgumentException unless {@code size} and {@code time} are positive
     */
    public Flow<List<T>> chunked(int size, Duration time) {
        return TimingCoroutines.chunked(this, Limits.atLeast(1, size, "size"), Limits.positive(time, "time"));
    }

    /**
     * Each element that no other follows within {@code quiet}. The last is given at once when the upstream ends or fails, and
     * the rest are discarded. While the consumer is busy, the upstream runs one element ahead.
     *
     * @param quiet how long the upstream must be silent
     * @return the flow
     * @throws IllegalArgumentException unless {@code quiet} is positive
     */
    public Flow<T> debounce(Duration quiet) {
        return TimingCoroutines.debounce(this, Limits.positive(quiet, "quiet time"));
    }

    /**
     * The newest element of each {@code period} that had one. The last is given at once when the upstream ends or fails, and
     * the rest are discarded. The upstream runs freely, and a slow consumer gets the newest sample.
     *
     * @param period the time between samples
     * @return the flow
     * @throws IllegalArgumentException unless {@code period} is positive
     */
    public Flow<T> sample(Duration period) {
        return TimingCoroutines.sample(this, Limits.positive(period, "period"));
    }

    /**
     * The same elements, if the consumer never waits longer than {@code limit} for one, or for the end. Otherwise the upstream
     * is cancelled, and the flow fails with {@link TimedOutException}. Time that the consumer spends does not count.
     *
     * @param limit the longest wait
     * @return the flow
     * @throws IllegalArgumentException unless {@code limit} is positive
     */
    public Flow<T> timeout(Duration limit) {
        return TimingCoroutines.timeout(this, Limits.positive(limit, "limit"));
    }

    // Failure and clean-up.

    /**
     * Starts the upstream afresh after it fails, so the consumer may get its early elements again. An {@code Error} or a
     * cancellation is never retried.
     *
     * @param policy how many attempts there are in all, and the pauses between them
     * @return the flow
     */
    public Flow<T> retry(RetryPolicy policy) {
        return SequentialCoroutines.again(this, requireNonNull(policy, "policy"));
    }

    /**
     * Goes on with another flow if the upstream fails. It sees neither an {@code Error}, nor its own cancellation, nor a
     * failure of what stands after it.
     *
     * @param fallback gives that flow for the failure, or throws
     * @return the flow
     */
    public Flow<T> recover(SuspendFunction<? super Exception, ? extends Flow<? extends T>, ?> fallback) {
        return SequentialCoroutines.recover(this, requireNonNull(fallback, "fallback"));
    }

    /**
     * Runs {@code action} once the upstream has ended and cleaned up, in whatever way. It may suspend even after cancellation.
     *
     * @param action gets null after the last element, the upstream's failure, or a {@code CancellationException} if the
     *     consumer left
     * @return the flow
     */
    public Flow<T> onCompletion(SuspendConsumer<? super @Nullable Throwable, ?> action) {
        return SequentialCoroutines.onCompletion(this, requireNonNull(action, "action"));
    }

    /**
     * Hands {@code action} each element that an operator before this one held and then gave up: what was in a buffer when the
     * consumer left, or was replaced by a newer one. So put it last. That includes the flows that a generator or a function before it reads. An element goes to one action, the nearest that takes its
     * type. One that a function has been given is that function's, and one that {@link #drop} or
     * {@link #distinctUntilChanged} skips is not discarded.
     *
     * @param type the elements that {@code action} takes
     * @param action the clean-up, which may run on any thread; its failure goes to the {@link FailureHandler}
     * @param <D> that type
     * @return the flow
     */
    public <D> Flow<T> onDiscard(Class<D> type, Consumer<? super D> action) {
        return new Flow<>(new Discarding<T>(source, requireNonNull(type, "type"), requireNonNull(action, "action")));
    }

    // Reading.

    /**
     * The elements for a loop, {@code for (T element : flow.each())}, which is the only place where this may stand. The loop
     * suspends while it waits, and throws the flow's failure. However it is left, the upstream has been cancelled and has
     * cleaned up before the next statement runs.
     *
     * @return what the for-each walks
     */
    @Suspend
    public Iterable<T> each() {
        return new Pulling<>(source);
    }

    /**
     * Reads the flow to its end.
     *
     * @param action gets each element, in the calling coroutine
     * @param <X> what {@code action} may throw
     * @throws X if {@code action} does, once the upstream has cleaned up
     */
    @Suspend
    public <X extends Throwable> void collect(SuspendConsumer<? super T, X> action) throws X {
        Terminals.<T, X>collect(source, requireNonNull(action, "action"));
    }

    /**
     * Reads the flow to its end.
     *
     * @return the elements, in a list that is the caller's own
     */
    @Suspend
    public List<T> toList() {
        List<T> elements = new ArrayList<>();
        Terminals.<T>push(source, Terminals.adding(elements));
        return elements;
    }

    /**
     * Reads one element, and cancels the upstream. If the upstream's clean-up then fails, that is thrown and the element goes
     * to {@link #onDiscard}.
     *
     * @return that element
     * @throws NoSuchElementException if the flow ends without one
     */
    @Suspend
    public T first() {
        return Terminals.first(source);
    }

    /**
     * Reads the flow to its end, and gives the total.
     *
     * @param initial the total of no elements
     * @param step gives the next total from the last one and an element
     * @param <R> the type of the total
     * @param <X> what {@code step} may throw
     * @return the last total
     * @throws X if {@code step} does, once the upstream has cleaned up
     */
    @Suspend
    public <R extends @Nullable Object, X extends Throwable> R reduce(
            R initial, SuspendBiFunction<? super R, ? super T, ? extends R, X> step) throws X {
        return Terminals.<T, R, X>reduce(source, initial, requireNonNull(step, "step"));
    }

    /**
     * {@link #toPublisher(CoroutineContext)} on {@code Dispatchers.DEFAULT}.
     *
     * @return the publisher
     */
    public Publisher<T> toPublisher() {
        return toPublisher(CoroutineContext.EMPTY);
    }

    /**
     * A publisher that reads the flow for each subscriber, in a coroutine that is no one's child. It runs one element ahead
     * of the demand, so that it can signal the end without any. Cancelling the subscription cancels the flow. A null element
     * fails it with a {@code NullPointerException}.
     *
     * @param context where the flow runs and the subscriber is called, but for {@code onSubscribe}
     * @return the publisher
     */
    public Publisher<T> toPublisher(CoroutineContext context) {
        requireNonNull(context, "context");
        return subscriber -> Publishing.subscribe(this, context, subscriber);
    }

    /** Lends {@code loop} a cursor. Unlike a for-each, this closes it at once in as-written mode too. */
    @Suspend
    <X extends Throwable> void read(SuspendConsumer<Cursor<T>, X> loop) throws X {
        Terminals.<T, X>pull(source, loop);
    }
}
