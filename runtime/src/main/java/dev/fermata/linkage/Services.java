package dev.fermata.linkage;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** Loads what frameworks have registered. */
final class Services {
    private Services() {}

    static final class Bindings {
        static final List<ThreadBinding> ALL = load(ThreadBinding.class);

        private Bindings() {}
    }

    /** Looking for the file first spares other programs the start-up of the service loader. */
    static <S> List<S> load(Class<S> service) {
        ClassLoader loader = service.getClassLoader();
        List<S> found = new ArrayList<>();
        if (loader != null && loader.getResource("META-INF/services/" + service.getName()) != null) {
            ServiceLoader.load(service, loader).forEach(found::add);
        }
        return List.copyOf(found);
    }
}
