package muster.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import muster.api.ConditionType;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.ClusterTest;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A rank that takes two seconds to save its work has saved it by the time that its pod is gone. */
@ClusterTest
class CheckpointIT {
    static Stream<Arguments> stops() {
        Consumer<Job> suspend = job -> Steps.suspend(job, true);
        Consumer<Job> evict = job -> job.worker(0).evict();
        Consumer<Job> delete = job -> job.resource().delete();
        Consumer<Job> deadline = job -> job.patch("spec: {runPolicy: {activeDeadlineSeconds: 1}}");
        return Stream.of(
                argumentSet("MPICH, evicted", Manifest.of(Flavor.MPICH), evict),
                argumentSet("MPICH 3, deleted", Manifest.of(Flavor.MPICH3), delete),
                argumentSet("Open MPI, suspended", Manifest.of(Flavor.OPENMPI), suspend),
                argumentSet("Open MPI 4 beside sshd, evicted", Manifest.withSshd(Flavor.OPENMPI4), evict),
                argumentSet("Intel MPI, out of time", Manifest.of(Flavor.INTEL), deadline),
                argumentSet(
                        "MPICH by ssh, suspended",
                        Manifest.withSshd(Flavor.MPICH).spec("bootstrap: SSH"),
                        suspend));
    }

    @ParameterizedTest
    @MethodSource("stops")
    void everyRankGetsSigtermAndItsTime(Manifest manifest, Consumer<Job> stop, Space space) {
        try (var history = new History(space)) {
            Job job = space.submit(
                    manifest.probe("checkpoint", "2")
                            .spec("runPolicy: {disruptionLimit: 0}")
                            .worker(
                                    "lifecycle: {preStop: {exec: {command: [sh, -c, 'echo own hook >>/dev/termination-log']}}}"));
            job.awaitLog("waiting 0");
            job.awaitLog("waiting 1");

            stop.accept(job);

            assertThat(lastWords(history, "job-worker-0")).containsSubsequence("own hook", "checkpointed 0");
            assertThat(lastWords(history, "job-worker-1")).containsSubsequence("own hook", "checkpointed 1");
            assertThat(history.statuses()).noneMatch(status -> status.holds(ConditionType.Succeeded));
        }
    }

    @Test
    void soDoesARankInTheLauncher(Space space) {
        try (var history = new History(space)) {
            Job job = space.submit(Manifest.of(Flavor.MPICH)
                    .workers(1)
                    .spec("runLauncherAsWorker: true")
                    .probe("checkpoint", "2"));
            job.awaitLog("waiting 0");
            job.awaitLog("waiting 1");

            Steps.suspend(job, true);

            assertThat(lastWords(history, "job-launcher")).contains("checkpointed 0");
            assertThat(lastWords(history, "job-worker-0")).contains("checkpointed 1");
        }
    }

    private static String lastWords(History history, String name) {
        Pod gone = Await.value(
                        name + " to go",
                        () -> history.deleted().stream()
                                .filter(pod -> Pods.name(pod).equals(name))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        return gone.getStatus()
                .getContainerStatuses()
                .getFirst()
                .getState()
                .getTerminated()
                .getMessage();
    }
}
