package muster.operator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import muster.api.MPIJob;
import muster.operator.manifest.Json;
import org.jspecify.annotations.Nullable;

/** Sends raw JSON through Fabric8's HTTP client, which logs in, and waits and retries when told 429. */
public final class Api {
    private static final String JSON = "application/json";
    /** A field that the server does not know is an error, and not silently dropped. */
    private static final String STRICT = "?fieldValidation=Strict&fieldManager=muster";

    private static final String ONLY_METADATA = JSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1," + JSON;
    private static final int TIMEOUT_SECONDS = 30;

    private final HttpClient http;
    private final KubernetesSerialization serialization;
    private final String server;

    public Api(KubernetesClient client) {
        http = client.getHttpClient();
        serialization = client.getKubernetesSerialization();
        server = client.getMasterUrl().toString().replaceFirst("/$", "");
    }

    public static String pods(String namespace) {
        return core(namespace, "pods");
    }

    public static String core(String namespace, String plural) {
        return "/api/v1/namespaces/" + namespace + "/" + plural;
    }

    public static String path(MPIJob job) {
        return "/apis/" + job.getApiVersion() + "/namespaces/"
                + job.getMetadata().getNamespace() + "/mpijobs/"
                + job.getMetadata().getName();
    }

    public CompletableFuture<Reply> get(String path) {
        return call("GET", path, JSON, null);
    }

    /** The answer is the object as it was sent, with the server's metadata. A watch brings the rest anyway. */
    public CompletableFuture<Reply> create(String collection, ObjectNode object) {
        return call(request("POST", collection + STRICT, JSON, object).header("Accept", ONLY_METADATA))
                .thenApply(reply -> reply.ok()
                        ? new Reply(
                                reply.code(),
                                Json.object()
                                        .<ObjectNode>setAll(object)
                                        .set("metadata", reply.body().path("metadata")))
                        : reply);
    }

    public CompletableFuture<Reply> replace(String path, JsonNode object) {
        return call("PUT", path + STRICT, JSON, object);
    }

    public CompletableFuture<Reply> patch(String path, JsonNode patch) {
        return call("PATCH", path + STRICT, "application/strategic-merge-patch+json", patch);
    }

    /** Deletes the object only if it still is the one with that uid. */
    public CompletableFuture<Reply> delete(String path, String uid, boolean force) {
        return delete(path, Json.object("uid", uid), force);
    }

    public CompletableFuture<Reply> delete(String path, JsonNode preconditions, boolean force) {
        return call(
                "DELETE",
                path,
                JSON,
                Json.object(
                        "preconditions",
                        preconditions,
                        "propagationPolicy",
                        "Background",
                        "gracePeriodSeconds",
                        force ? 0 : null));
    }

    public <T> T convert(Object value, Class<T> type) {
        return serialization.convertValue(value, type);
    }

    URI uri(String path) {
        return URI.create(server + path);
    }

    CompletableFuture<HttpResponse<byte[]>> download(String path) {
        return http.sendAsync(request("GET", path, JSON, null).build(), byte[].class);
    }

    private HttpRequest.Builder request(String method, String path, String type, @Nullable JsonNode body) {
        var request = http.newHttpRequestBuilder().uri(uri(path)).timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        return body == null ? request : request.method(method, type, body.toString());
    }

    private CompletableFuture<Reply> call(String method, String path, String type, @Nullable JsonNode body) {
        return call(request(method, path, type, body));
    }

    private CompletableFuture<Reply> call(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), byte[].class)
                .thenApply(response -> new Reply(response.code(), read(new String(response.body(), UTF_8))));
    }

    /** A path that nothing serves is answered in plain text. */
    JsonNode read(String body) {
        return body.startsWith("{")
                ? serialization.unmarshal(body, JsonNode.class)
                : Json.object("message", body.strip());
    }
}
