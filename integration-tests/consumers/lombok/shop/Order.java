package shop;

import java.util.List;
import lombok.Builder;
import lombok.Singular;
import lombok.Value;
import lombok.With;

@Value
@Builder(toBuilder = true)
class Order {
    String item;

    @With
    @Builder.Default
    int count = 1;

    @Singular
    List<String> tags;
}
