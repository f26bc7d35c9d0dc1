package dev.fermata.spring.web;

import static java.util.Objects.requireNonNull;

import dev.fermata.spring.release.SpringInternals;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Function;
import java.util.stream.Stream;
import org.reactivestreams.Publisher;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.util.ClassUtils;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.support.ClientResponseWrapper;
import reactor.core.Scannable;
import reactor.core.publisher.Mono;

/**
 * Corrects an {@code @HttpExchange} method that returns a {@code Block}. Spring decodes the body as the last type argument, which
 * here is the exception. It tells the adapter nothing of the method, so that is found on the stack.
 */
final class ClientBlocks {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /** Only adapters and the response function stand between this class and the client's method. */
    private static final int NEAREST_FRAMES = 8;

    private ClientBlocks() {}

    /** {@code publisher} itself, unless a client is about to return it. */
    static Publisher<?> corrected(Publisher<?> publisher) {
        if (!STACK.walk(frames -> frames.limit(NEAREST_FRAMES)
                .anyMatch(frame -> SpringInternals.CLIENT_METHOD.includes(frame.getDeclaringClass())))) {
            return publisher;
        }
        StackFrame call = STACK.walk(frames -> frames.filter(frame -> Proxy.isProxyClass(frame.getDeclaringClass()))
                .findFirst()
                .orElseThrow());
        Class<?> client = call.getDeclaringClass().getInterfaces()[0];
        Method method = ClassUtils.getMethod(
                client, call.getMethodName(), call.getMethodType().parameterArray());
        ResolvableType result = ResolvableType.forType(
                        GenericTypeResolver.resolveType(method.getGenericReturnType(), client))
                .getGeneric(0);
        // WebClient gives the response, flat-mapped to its body. A debugging hook may have wrapped that.
        Scannable decoding = Stream.concat(
                        Stream.of(Scannable.from(publisher)),
                        Scannable.from(publisher).parents())
                .filter(operator -> SpringInternals.FLAT_MAP.includes(operator.getClass()))
                .findFirst()
                .orElseThrow(() -> refusal(method));
        @SuppressWarnings("unchecked") // It is given only a response.
        Function<ClientResponse, Mono<?>> decoder =
                (Function<ClientResponse, Mono<?>>) SpringInternals.FLAT_MAPPER.read(decoding);
        return ((Mono<?>) requireNonNull(decoding.scanUnsafe(Scannable.Attr.PARENT)))
                .flatMap(given -> given instanceof ClientResponse response
                        ? decoder.apply(new Retyped(response, result))
                        : Mono.error(refusal(method)));
    }

    private static IllegalStateException refusal(Method method) {
        return new IllegalStateException("This HTTP client cannot give a Block from "
                + ClassUtils.getQualifiedMethodName(method) + ". Let that return the value, and mark it @Suspend.");
    }

    private static final class Retyped extends ClientResponseWrapper {
        private final ResolvableType result;

        Retyped(ClientResponse response, ResolvableType result) {
            super(response);
            this.result = result;
        }

        @Override
        @SuppressWarnings("unchecked") // The caller believes in the wrong type.
        public <T> Mono<T> bodyToMono(ParameterizedTypeReference<T> wrong) {
            return (Mono<T>) value();
        }

        private Mono<?> value() {
            Class<?> type = result.toClass();
            if (type == Void.class) {
                return releaseBody();
            } else if (type == HttpHeaders.class) {
                return toBodilessEntity().map(ResponseEntity::getHeaders);
            } else if (type != ResponseEntity.class) {
                return super.bodyToMono(ParameterizedTypeReference.forType(result.getType()));
            }
            return result.getGeneric().toClass() == Void.class
                    ? toBodilessEntity()
                    : toEntity(ParameterizedTypeReference.forType(
                            result.getGeneric().getType()));
        }
    }
}
