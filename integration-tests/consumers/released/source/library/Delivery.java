package library;

import dev.fermata.annotation.Step;

public interface Delivery {
    @Step("parcel")
    String pack(String item);

    @Step
    int ship(String parcel);
}
