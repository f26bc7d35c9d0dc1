package app;

import static dev.fermata.Coroutines.runBlocking;

import java.nio.file.*;
import org.hibernate.SessionFactory;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.internal.bytebuddy.BytecodeProviderImpl;
import org.hibernate.cfg.Configuration;

/** Calls a lazy entity. With the path of the entity's class file, it enhances that instead. */
public class WithHibernate {
    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            Path file = Path.of(arguments[0]);
            Files.write(file, new BytecodeProviderImpl().getEnhancer(new DefaultEnhancementContext()).enhance("app.Greeting", Files.readAllBytes(file)));
            return;
        }
        try (SessionFactory database = new Configuration()
                .addAnnotatedClass(Greeting.class)
                .setProperty("hibernate.connection.url", "jdbc:h2:mem:greetings;DB_CLOSE_DELAY=-1")
                .setProperty("hibernate.hbm2ddl.auto", "create")
                .buildSessionFactory()) {
            Greeting stored = new Greeting();
            stored.text = "hello!";
            database.inTransaction(session -> session.persist(stored));
            database.inSession(session ->
                    System.out.println(runBlocking(GreetingCoroutines.greet(session.getReference(Greeting.class, 1L)))));
        }
    }
}
