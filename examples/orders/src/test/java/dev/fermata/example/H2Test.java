package dev.fermata.example;

class H2Test extends Transactions {
    @Override
    String database() {
        return "r2dbc:h2:mem:///transactions?options=DB_CLOSE_DELAY=-1";
    }
}
