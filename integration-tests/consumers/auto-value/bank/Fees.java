package bank;

final class Fees {
    static final AutoValue_Money.Builder START = blank();

    private Fees() {}

    static AutoValue_Money.Builder blank() {
        return new AutoValue_Money.Builder();
    }
}
