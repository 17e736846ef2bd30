package muster.operator;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import muster.operator.cluster.Clients;
import muster.operator.launch.Loop;
import muster.operator.settings.Settings;
import org.slf4j.LoggerFactory;

/** Starts the operator. With --rehearse it goes through its motions without a cluster, to train the JVM's AOT cache. */
public final class Main {
    private static final int PORT = 8080;

    private Main() {}

    public static void main(String[] arguments) {
        try {
            if (List.of(arguments).equals(List.of("--rehearse"))) {
                Rehearsal.run();
                System.exit(0);
            }
            serve(System.getenv());
        } catch (IOException | InterruptedException | RuntimeException e) {
            LoggerFactory.getLogger(Main.class).error("Muster cannot start: {}", e.getMessage(), e);
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve(Map<String, String> environment) throws IOException {
        Settings settings = Settings.from(environment);
        KubernetesClient client = Clients.create(Config.autoConfigure(null));
        var replica = new Service.Replica(
                environment.getOrDefault("MUSTER_POD_NAME", UUID.randomUUID().toString()),
                environment.getOrDefault("MUSTER_POD_NAMESPACE", requireNonNullElse(client.getNamespace(), "default")));
        var service = new Service(client, settings, replica, new InetSocketAddress(PORT));
        Runtime.getRuntime().addShutdownHook(new Thread(service::close));
        service.start();
        Heap.keepSmall(new Loop("heap"));
    }
}
