package bank;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;

import com.google.auto.value.AutoValue;
import dev.fermata.annotation.Suspend;

@AutoValue
abstract class Money {
    abstract long cents();

    abstract String currency();

    @AutoValue.Builder
    interface Builder {
        Builder cents(long cents);

        Builder currency(String currency);

        Money build();
    }

    @Suspend
    Money convert(String currency) {
        AutoValue_Money.Builder builder = new AutoValue_Money.Builder();
        builder.currency(currency);
        delay(1);
        return builder.cents(cents() * 2).build();
    }

    public static void main(String[] arguments) {
        System.out.println(runBlocking(TellerCoroutines.fee()));
        Money money = new AutoValue_Money.Builder().cents(125).currency("GBP").build();
        System.out.println(runBlocking(MoneyCoroutines.convert(money, "EUR")));
    }
}
