package support;

/** A superclass for anonymous classes. Its members have the names of things that the code around those uses. */
@SuppressWarnings({"SameNameButDifferent", "ConstantField"})
public abstract class Rival {
    protected int width = 31;
    protected int self = 37;
    protected int finalValue = 41;

    public abstract int value();

    /** Hides {@link support.Token}. */
    public static class Token {
        public static int id() {
            return 43;
        }
    }

    /** Hides a class that generated code names. */
    public static class Objects {}
}
