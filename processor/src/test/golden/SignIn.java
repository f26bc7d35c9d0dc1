package golden;

import dev.fermata.annotation.Step;

interface SignIn {
    @Step("user")
    String logIn(String id, String password);

    @Step
    long save(String user);
}
