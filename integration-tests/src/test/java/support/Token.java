package support;

/** A class that {@link Rival} hides. */
public final class Token {
    private Token() {}

    public static int id() {
        return 47;
    }
}
