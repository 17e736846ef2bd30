package muster.e2e.scale;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import muster.api.MPIJob;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Cluster;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Metrics;
import muster.e2e.cluster.Space;

/** Many jobs or pods in one namespace. Gated pods are never scheduled, so only the operator and the API server work. */
record Load(Space space) {
    static final Duration PATIENCE = Duration.ofMinutes(15);

    private static final String GATE = "muster/held";
    private static final String OPERATIONS = "kubelet_runtime_operations_total";
    private static final int FEW_SANDBOXES = 12;

    static Manifest gated(String name, int workers) {
        String gate = "schedulingGates: [{name: " + GATE + "}]";
        return Manifest.of(Flavor.MPICH)
                .name(name)
                .workers(workers)
                .launcherPod(gate)
                .workerPod(gate);
    }

    static PodSpec pod(Flavor flavor, String... command) {
        return new PodSpecBuilder()
                .addNewContainer()
                .withName("main")
                .withImage(flavor.image())
                .withCommand(command)
                .endContainer()
                .build();
    }

    void createGatedPods(int count) {
        createPods(count, pod(Flavor.MPICH).edit().addNewSchedulingGate(GATE).build());
    }

    void createPods(int count, PodSpec spec) {
        inParallel(
                8,
                count,
                index -> space.client()
                        .resource(new PodBuilder()
                                .withNewMetadata()
                                .withName("bare-" + index)
                                .endMetadata()
                                .withSpec(spec)
                                .build())
                        .create());
    }

    void submitGated(int jobs, int workers) {
        inParallel(4, jobs, index -> space.submit(gated("job" + index, workers)));
    }

    void awaitPods(int count) {
        Await.that(count + " pods")
                .pollInterval(Duration.ofMillis(Math.max(100, count / 5)))
                .atMost(PATIENCE)
                .until(() -> countPods() >= count);
        assertThat(countPods()).isEqualTo(count);
    }

    /** Faster than the garbage collector, which deletes 20 objects a second. */
    void clear() {
        space.client().resources(MPIJob.class).delete();
        Await.that("the pods to go").atMost(PATIENCE).until(() -> {
            space.kubectl("delete", "--raw=/api/v1/namespaces/" + space.name() + "/pods?gracePeriodSeconds=1")
                    .run();
            return countPods() == 0;
        });
        space.client().configMaps().withLabel("app").delete();
        space.client().services().delete();
    }

    /** Once a minute a kubelet removes what deleted pods have left, which would count towards whatever is being timed. */
    void awaitIdleNodes() {
        Await.that("the kubelets to remove old sandboxes")
                .pollInterval(Duration.ofSeconds(2))
                .atMost(PATIENCE)
                .until(() -> Cluster.NODES.stream().allMatch(node -> sandboxes(node) <= FEW_SANDBOXES));
    }

    private double sandboxes(String node) {
        var metrics = new Metrics(space.client().raw("/api/v1/nodes/" + node + "/proxy/metrics"));
        return metrics.sum(OPERATIONS, "operation_type=\"run_podsandbox\"")
                - metrics.sum(OPERATIONS, "operation_type=\"remove_podsandbox\"");
    }

    private long countPods() {
        var page = space.client()
                .pods()
                .list(new ListOptionsBuilder().withLimit(1L).build());
        return page.getItems().size()
                + Objects.requireNonNullElse(page.getMetadata().getRemainingItemCount(), 0L);
    }

    static void inParallel(int threads, int count, IntConsumer task) {
        var pool = Executors.newFixedThreadPool(threads);
        try {
            IntStream.range(0, count)
                    .mapToObj(index -> CompletableFuture.runAsync(() -> task.accept(index), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            pool.shutdownNow();
        }
    }
}
