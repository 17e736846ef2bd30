package muster.operator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import muster.operator.Jobs;
import muster.operator.facts.Pod;
import muster.operator.facts.PodReader;
import muster.operator.manifest.Blueprint;
import org.junit.jupiter.api.Test;

class ApiTest {
    private static Reply createWorker(int code, String answer) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(code, 0);
                exchange.getResponseBody().write(answer.getBytes(UTF_8));
            }
        });
        server.start();
        Config config = Config.empty();
        config.setMasterUrl("http://127.0.0.1:" + server.getAddress().getPort());
        try (KubernetesClient client = Clients.create(config)) {
            return new Api(client)
                    .create(
                            Api.pods("team"),
                            Blueprint.of(Jobs.gang("{}")).workerBuilder().apply(0))
                    .join();
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aCreatedPodIsKnownAtOnceButMayYetTurnOutToHaveASidecar() throws IOException {
        Reply reply = createWorker(201, """
                {"kind": "PartialObjectMetadata", "metadata": {"name": "job-worker-0", "uid": "stored"}}""");

        Pod pod = PodReader.read(reply.body());
        assertThat(reply.body().path("kind").asText()).isEqualTo("Pod");
        assertThat(pod.uid()).isEqualTo("stored");
        assertThat(pod.origin().token()).isEqualTo(Jobs.gang("{}").token());
        assertThat(pod.traits().readyOnStart()).isFalse();
    }

    @Test
    void aRefusalKeepsTheServersWords() throws IOException {
        assertThat(createWorker(403, "{\"message\": \"exceeded quota\"}").message())
                .isEqualTo("exceeded quota");
    }
}
