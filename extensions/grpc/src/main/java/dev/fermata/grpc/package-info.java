/** Suspending calls and handlers over the stubs that gRPC generates. */
@NullMarked
package dev.fermata.grpc;

import org.jspecify.annotations.NullMarked;
