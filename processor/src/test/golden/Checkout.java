package golden;

import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Undo;
import java.io.IOException;

@Steps(inputs = "cart", result = "payment")
interface Checkout {
    @Step("stock")
    String reserve(String cart);

    @Undo("stock")
    void release(String stock);

    @Step(with = "stock")
    long price(String cart);

    @Step("payment")
    String charge(long price) throws IOException;

    @Step
    void ship(String stock);
}
