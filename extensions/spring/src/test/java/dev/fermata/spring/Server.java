package dev.fermata.spring;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.util.ClassUtils;

/** A Spring Boot application on a free port of loopback, and a real client for it. */
final class Server implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final ConfigurableApplicationContext spring;
    final int port;

    @EnableAutoConfiguration
    static class Boot {}

    /** Leaves out auto-configurations by a pattern, since their names differ between releases. */
    static final class Exclusions implements AutoConfigurationImportFilter, EnvironmentAware {
        private String pattern = "";

        @Override
        public void setEnvironment(Environment environment) {
            pattern = environment.getProperty("excluded", "");
        }

        @Override
        public boolean[] match(String[] names, AutoConfigurationMetadata metadata) {
            boolean[] kept = new boolean[names.length];
            for (int i = 0; i < names.length; i++) {
                kept[i] = names[i] == null || !names[i].matches(".*\\.(" + pattern + ")\\w*AutoConfiguration");
            }
            return kept;
        }
    }

    /** With R2DBC, and without web security. */
    Server(WebApplicationType type, Class<?>... beans) {
        this(type, List.of(), beans);
    }

    /** With JPA and web security. */
    static Server withJpa(List<String> properties, Class<?>... beans) {
        return new Server(
                WebApplicationType.SERVLET,
                Stream.concat(Stream.of("excluded=R2dbc|Reactive"), properties.stream())
                        .toList(),
                beans);
    }

    Server(WebApplicationType type, List<String> properties, Class<?>... beans) {
        SpringApplicationBuilder builder = new SpringApplicationBuilder(Boot.class);
        // Boot 3 would choose Tomcat.
        String netty = "org.springframework.boot.web.embedded.netty.NettyReactiveWebServerFactory";
        if (type == WebApplicationType.REACTIVE && ClassUtils.isPresent(netty, null)) {
            builder.sources(ClassUtils.resolveClassName(netty, null));
        }
        spring = builder.resourceLoader(new DefaultResourceLoader(beans[beans.length - 1].getClassLoader()))
                .sources(beans)
                .web(type)
                .properties(
                        "server.address=127.0.0.1",
                        "excluded=[A-Za-z]*(Security|UserDetails)|TomcatReactive",
                        "server.port=0",
                        "server.shutdown=immediate",
                        "spring.main.banner-mode=off",
                        "logging.level.root=ERROR",
                        "spring.r2dbc.url=r2dbc:h2:mem:///" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1")
                .properties(properties.toArray(String[]::new))
                .run();
        port = spring.getEnvironment().getRequiredProperty("local.server.port", int.class);
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    /** The status and the body. */
    String send(HttpRequest.Builder request) {
        HttpResponse<String> response = CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return (response.statusCode() + " " + response.body()).strip();
    }

    String get(String path) {
        return send(request(path));
    }

    /** Sends a request on a connection of its own, which the caller will drop. */
    Socket begin(String path) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.getOutputStream()
                .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream, */*\r\n\r\n")
                        .getBytes(StandardCharsets.US_ASCII));
        return socket;
    }

    @Override
    public void close() {
        spring.close();
    }
}
