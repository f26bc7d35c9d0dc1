package dev.fermata.spring;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.context.annotation.Bean;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.UsernamePasswordAuthenticationFilter;
import org.springframework.web.filter.OncePerRequestFilter;

/** MVC and JPA as Boot sets them up, with open-in-view, behind a hand-written token filter. */
@AutoConfigurationPackage
@EnableJpaRepositories(considerNestedRepositories = true)
@EnableMethodSecurity
public class JpaApplication {
    @Entity(name = "Bill")
    public static class Bill {
        @Id
        @GeneratedValue
        Long id;

        String status = "NEW";

        @ElementCollection
        List<String> items = new ArrayList<>(List.of("tea"));

        public void setStatus(String status) {
            this.status = status;
        }

        public List<String> items() {
            return items;
        }

        @Suspend
        public String statusLater() {
            delay(1);
            return status;
        }
    }

    public interface Bills extends JpaRepository<Bill, Long> {
        @Suspend
        long countByStatus(String status);

        @Suspend
        default Bill later(long id) {
            delay(1);
            return findById(id).orElseThrow();
        }
    }

    @Bean
    SecurityFilterChain security(HttpSecurity http) throws Exception {
        OncePerRequestFilter token = new OncePerRequestFilter() {
            @Override
            protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain rest)
                    throws ServletException, IOException {
                SecurityContextHolder.getContext()
                        .setAuthentication(new TestingAuthenticationToken("ada", "", "ROLE_CLERK"));
                MDC.put("request", "r1");
                try {
                    rest.doFilter(request, response);
                } finally {
                    MDC.clear();
                }
            }
        };
        // As for a Callable, the filter does not see the second dispatch of an asynchronous request.
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/async/**", "/error")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .addFilterBefore(token, UsernamePasswordAuthenticationFilter.class)
                .build();
    }
}
