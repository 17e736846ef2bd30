package muster.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import muster.api.Names;
import muster.operator.cluster.Clients;
import muster.operator.manifest.Json;
import muster.operator.settings.Settings;

/** Takes one job from its creation to its end against a stand-in on loopback, so that the JVM sees the classes it needs. */
final class Rehearsal {
    private static final String JOB = """
            {"apiVersion": "kubeflow.org/v2beta1", "kind": "MPIJob",
             "metadata": {"name": "job", "namespace": "stage", "uid": "1", "resourceVersion": "1", "generation": 1},
             "spec": {"slotsPerWorker": 1, "mpiImplementation": "MPICH", "sshAuthMountPath": "/root/.ssh",
                      "launcherCreationPolicy": "AtStartup", "runPolicy": {"suspend": false},
                      "mpiReplicaSpecs": {
               "Launcher": {"replicas": 1, "template": {"spec": {"containers": [{"name": "main", "command": ["true"]}]}}},
               "Worker": {"replicas": 2, "template": {"spec": {"containers": [{"name": "main"}]}}}}}}
            """;
    private static final String RIGHTS = """
            {"resourceRules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]}
            """;
    private static final String RUNNING = """
            {"phase": "Running", "podIP": "127.0.0.1", "conditions": [{"type": "Ready", "status": "True"}],
             "containerStatuses": [{"name": "main", "ready": true, "state": {"running": {"startedAt": "2000-01-01T00:00:00Z"}}}]}
            """;
    private static final String ENDED = """
            {"phase": "Succeeded", "containerStatuses": [{"name": "main", "state": {"terminated": {"exitCode": 0}}}]}
            """;

    private final ObjectMapper json = new ObjectMapper();
    private final AtomicInteger version = new AtomicInteger(1);
    private final CompletableFuture<HttpExchange> podWatch = new CompletableFuture<>();
    private final Map<String, ObjectNode> pods = new ConcurrentSkipListMap<>(Comparator.reverseOrder());
    private final CountDownLatch created = new CountDownLatch(3);
    private final CountDownLatch triedExec = new CountDownLatch(1);
    private final CountDownLatch succeeded = new CountDownLatch(1);

    private Rehearsal() {}

    static void run() throws IOException, InterruptedException {
        var rehearsal = new Rehearsal();
        var loopback = new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
        HttpServer server = HttpServer.create(loopback, 0);
        server.createContext("/", rehearsal::answer);
        server.start();
        Config config = Config.empty();
        config.setMasterUrl("http://127.0.0.1:" + server.getAddress().getPort());
        try (var service = new Service(
                Clients.create(config), Settings.from(Map.of()), new Service.Replica("replica", "stage"), loopback)) {
            service.start();
            await(rehearsal.created);
            rehearsal.announcePods();
            await(rehearsal.triedExec);
            rehearsal.endLauncher();
            await(rehearsal.succeeded);
            URI.create("http://127.0.0.1:" + service.port() + "/metrics")
                    .toURL()
                    .openStream()
                    .close();
        } finally {
            server.stop(0);
        }
    }

    private static void await(CountDownLatch step) throws InterruptedException {
        if (!step.await(2, TimeUnit.MINUTES)) {
            throw new IllegalStateException("the rehearsal's job is stuck");
        }
    }

    private void endLauncher() throws IOException {
        requireNonNull(pods.get(Names.launcher("job"))).set("status", json.readTree(ENDED));
        announcePods();
    }

    private void announcePods() throws IOException {
        OutputStream watch = podWatch.join().getResponseBody();
        for (ObjectNode pod : pods.values()) {
            watch.write((Json.object("type", "ADDED", "object", stamped(pod)) + "\n").getBytes(UTF_8));
        }
        watch.flush();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        boolean upgrade = exchange.getRequestHeaders().containsKey("Sec-WebSocket-Key");
        if (!upgrade && exchange.getRequestURI().toString().contains("watch=true")) {
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
            exchange.getResponseBody().flush();
            if (path.endsWith("/pods")) {
                podWatch.complete(exchange);
            }
            return;
        }
        try (exchange) {
            JsonNode body = exchange.getRequestMethod().equals("GET")
                    ? read(path)
                    : written(path, json.readTree(exchange.getRequestBody()));
            byte[] bytes = body.toString().getBytes(UTF_8);
            boolean missing =
                    path.contains("/leases/") && exchange.getRequestMethod().equals("GET");
            exchange.sendResponseHeaders(
                    missing ? HttpURLConnection.HTTP_NOT_FOUND : HttpURLConnection.HTTP_OK, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private JsonNode read(String path) throws IOException {
        ObjectNode pod = pods.get(path.substring(path.lastIndexOf('/') + 1));
        if (pod != null) {
            return stamped(pod);
        }
        if (path.endsWith("/exec")) {
            triedExec.countDown();
        }
        return Json.object(
                "metadata",
                Json.object("resourceVersion", "1"),
                "items",
                path.endsWith("/mpijobs") ? List.of(json.readTree(JOB)) : List.of());
    }

    private JsonNode written(String path, JsonNode sent) throws IOException {
        ObjectNode object = stamped(sent instanceof ObjectNode node ? node : Json.object());
        if (path.endsWith("/selfsubjectrulesreviews")) {
            object.set("status", json.readTree(RIGHTS));
        } else if (path.endsWith("/status")) {
            object.set("spec", json.readTree(JOB).path("spec"));
        } else if (path.endsWith("/pods")) {
            object.set("status", json.readTree(RUNNING));
            object.withObjectProperty("spec").put("nodeName", "node");
            pods.put(object.at("/metadata/name").asText(), object);
            created.countDown();
        } else if (object.path("reason").asText().equals("MPIJobSucceeded")) {
            succeeded.countDown();
        }
        return object;
    }

    private ObjectNode stamped(ObjectNode object) {
        object.withObjectProperty("metadata")
                .put("namespace", "stage")
                .put("uid", "1")
                .put("resourceVersion", Integer.toString(version.incrementAndGet()));
        return object;
    }
}
