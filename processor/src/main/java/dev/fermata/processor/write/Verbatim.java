package dev.fermata.processor.write;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** JavaPoet cannot add a member that is given as text, so one goes in as the value of a field, and is freed afterwards. */
final class Verbatim {
    private static final String CARRIER = "fermata$verbatim";
    private static final Pattern CARRIED = Pattern.compile(
            "(?s)(?:static )?int " + Pattern.quote(CARRIER) + " = (.*?)" + Pattern.quote(CARRIER) + ";");

    private Verbatim() {}

    /** A member that will stand where a field with these modifiers would. */
    static FieldSpec member(String text, Modifier... modifiers) {
        return FieldSpec.builder(TypeName.INT, CARRIER, modifiers)
                .initializer("$L$L", text, CARRIER)
                .build();
    }

    static String unpack(String source) {
        return CARRIED.matcher(source).replaceAll("$1");
    }
}
