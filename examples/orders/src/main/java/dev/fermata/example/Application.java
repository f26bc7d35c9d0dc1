package dev.fermata.example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.support.WebClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import org.springframework.web.util.UriComponentsBuilder;

/** Starts the service. It serves its two back ends itself, so that it runs with nothing else. */
@SpringBootApplication(proxyBeanMethods = false)
public class Application {
    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }

    /** The port is known only once the server runs, so each request looks it up. */
    @Bean
    BackEnds backEnds(Environment environment) {
        WebClient client = WebClient.builder()
                .filter((request, next) -> next.exchange(ClientRequest.from(request)
                        .url(UriComponentsBuilder.fromUri(request.url())
                                .scheme("http")
                                .host("127.0.0.1")
                                .port(environment.getProperty("local.server.port"))
                                .build(true)
                                .toUri())
                        .build()))
                .build();
        return HttpServiceProxyFactory.builderFor(WebClientAdapter.create(client))
                .build()
                .createClient(BackEnds.class);
    }
}
