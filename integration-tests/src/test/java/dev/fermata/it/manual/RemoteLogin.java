package dev.fermata.it.manual;

import static dev.fermata.Coroutines.suspendCancellableCoroutine;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.util.function.Consumer;

final class RemoteLogin extends Login {
    interface Call {
        void cancel();
    }

    interface Remote {
        Call logIn(String id, String password, Consumer<User> onUser, Consumer<Throwable> onError);
    }

    private final Remote remote;

    RemoteLogin(Remote remote) {
        this.remote = remote;
    }

    @Override
    @Suspend
    User logIn(String id, String password) throws IOException {
        return suspendCancellableCoroutine(c -> {
            Call call = remote.logIn(id, password, c::resume, c::resumeWithException);
            c.invokeOnCancellation(cause -> call.cancel());
        });
    }

    @Override
    long save(User user) {
        return user.name().length();
    }
}
