package muster.operator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import muster.operator.facts.Pod;
import muster.operator.launch.Pipe;
import muster.operator.launch.PodAccess;
import muster.operator.manifest.Scripts;
import muster.operator.monitoring.Meters;
import org.jspecify.annotations.Nullable;

/** Reaches pods through the API server. */
public final class ClusterPods implements PodAccess {
    private static final int LOG_LINES = 10_000;
    private static final int LOG_BYTES = 4 << 20;
    private static final int HANDSHAKE_SECONDS = 15;
    private static final String COMMAND = Scripts.ENTRY.stream()
            .map(word -> "&command=" + URLEncoder.encode(word, UTF_8))
            .collect(Collectors.joining());

    /** An exec into a container that has just ended fails too, and that is nobody's fault. */
    private static final Executor ONCE_STATUS_IS_IN =
            CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS, Runnable::run);

    private final Api api;
    private final HttpClient http;
    private final Meters meters;
    private final Function<ResourceID, Optional<Pod>> cache;

    public ClusterPods(KubernetesClient client, Meters meters, Function<ResourceID, Optional<Pod>> cache) {
        this.meters = meters;
        this.cache = cache;
        api = new Api(client);
        // A launch does its own retrying, and has to see each failure to report it.
        var once = new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .build();
        http = client.getHttpClient().newBuilder().tag(once).build();
    }

    @Override
    public Optional<Pod> find(String namespace, String name) {
        return cache.apply(new ResourceID(name, namespace));
    }

    @Override
    public Pipe exec(String namespace, Pod pod, Pipe.Listener listener) {
        var pipe = new ExecPipe(measured(namespace, pod, listener), api::read);
        http.newWebSocketBuilder()
                .uri(api.uri(path(namespace, pod, "exec") + "&stdin=true&stdout=true&stderr=true" + COMMAND))
                .subprotocol(ExecPipe.PROTOCOL)
                .connectTimeout(HANDSHAKE_SECONDS, TimeUnit.SECONDS)
                .buildAsync(pipe)
                .exceptionally(failure -> {
                    refuse(pipe, failure);
                    return null;
                });
        return pipe;
    }

    /** Only the JDK's exception has the body of the answer, which names the rule or policy that refused. */
    private void refuse(ExecPipe pipe, Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof java.net.http.WebSocketHandshakeException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof java.net.http.WebSocketHandshakeException handshake) {
            var response = handshake.getResponse();
            String message =
                    new Reply(response.statusCode(), api.read(Objects.toString(response.body(), ""))).message();
            pipe.report(response.statusCode() == HttpURLConnection.HTTP_FORBIDDEN || Reply.byPolicy(message), message);
        } else {
            pipe.report(false, cause.toString());
        }
    }

    private Pipe.Listener measured(String namespace, Pod pod, Pipe.Listener listener) {
        long began = System.nanoTime();
        var answered = new AtomicBoolean();
        return new Pipe.Listener() {
            @Override
            public void output(byte[] bytes) {
                if (!answered.getAndSet(true)) {
                    meters.execAnswered(Duration.ofNanos(System.nanoTime() - began));
                }
                listener.output(bytes);
            }

            @Override
            public void closed(boolean refused, String message) {
                if (!answered.get() && refused) {
                    meters.execFailed(true);
                } else if (!answered.get() && !message.isEmpty()) {
                    ONCE_STATUS_IS_IN.execute(() -> find(namespace, pod.name())
                            .filter(now ->
                                    now.uid().equals(pod.uid()) && now.main().running() && !now.deleted())
                            .ifPresent(now -> meters.execFailed(false)));
                }
                listener.closed(refused, message);
            }
        };
    }

    @Override
    public CompletableFuture<byte[]> log(String namespace, Pod pod, @Nullable Duration within) {
        String since = within == null ? "" : "&sinceSeconds=" + (within.toSeconds() + 1);
        return api.download(
                        path(namespace, pod, "log") + "&tailLines=" + LOG_LINES + "&limitBytes=" + LOG_BYTES + since)
                .thenApply(response -> response.isSuccessful() ? response.body() : new byte[0]);
    }

    private static String path(String namespace, Pod pod, String subresource) {
        return Api.pods(namespace) + "/" + pod.name() + "/" + subresource + "?container="
                + pod.main().name();
    }
}
