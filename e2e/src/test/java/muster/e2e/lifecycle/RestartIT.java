package muster.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import muster.api.ConditionType;
import muster.api.MPIJobStatus;
import muster.api.Retries;
import muster.diagnosis.Reason;
import muster.e2e.cluster.ClusterTest;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the operator does after an attempt has failed. */
@ClusterTest
class RestartIT {
    @Test
    void aFailureRestartsTheWholeGang(Space space) {
        try (var history = new History(space)) {
            Job job = space.submit(Manifest.of(Flavor.MPICH)
                    .spec("mpiReplicaSpecs: {Launcher: {restartPolicy: OnFailure}}")
                    .launcher(Steps.ATTEMPT)
                    .script("mpirun /usr/local/bin/probe $([ $ATTEMPT = 1 ] && echo segv)"));

            MPIJobStatus status = job.awaitSucceeded().status();

            history.assertAttemptsInTurn(2);
            assertThat(history.created())
                    .filteredOn(pod -> Pods.attempt(pod) == 2)
                    .extracting(Pods::name)
                    .containsExactlyInAnyOrder("job-launcher", "job-worker-0", "job-worker-1");
            assertThat(history.statuses())
                    .noneMatch(seen -> seen.holds(ConditionType.Failed))
                    .filteredOn(seen -> seen.holds(ConditionType.Restarting))
                    .isNotEmpty()
                    .noneMatch(seen -> seen.holds(ConditionType.Running));
            assertThat(status.holds(ConditionType.Restarting)).isFalse();
            assertThat(status.diagnosis()).isNull();
            assertThat(status.retries().failures()).isEqualTo(1);
            assertThat(status.retries().history())
                    .extracting(Retries.Ended::attempt, Retries.Ended::reason)
                    .containsExactly(tuple(1, Reason.RankCrashed.name()));
        }
    }

    @Test
    void backsOffLongerEachTimeUpToTheLimitAndKeepsEachCause(Space space) {
        try (var history = new History(space)) {
            Job job = space.submit(Manifest.of(Flavor.MPICH)
                    .spec("runPolicy: {backoffLimit: 2}")
                    .launcher(Steps.ATTEMPT)
                    .script("mpirun /usr/local/bin/probe $([ $ATTEMPT = 1 ] && echo segv || echo abort)"));

            assertThat(job.awaitFailed().reason()).isEqualTo(Reason.ApplicationFailed.name());

            history.assertAttemptsInTurn(3);
            List<Retries.Ended> attempts = job.status().retries().history();
            assertThat(attempts)
                    .extracting(Retries.Ended::reason)
                    .containsExactly("RankCrashed", "ApplicationFailed", "ApplicationFailed");
            List<Instant> earliest = history.statuses().stream()
                    .filter(seen -> seen.retries() != null && seen.retries().notBefore() != null)
                    .map(seen -> seen.retries().notBefore())
                    .distinct()
                    .toList();
            assertThat(earliest).hasSize(2);
            assertThat(Duration.between(attempts.getFirst().endTime(), earliest.getFirst()))
                    .isPositive()
                    .isLessThan(Duration.between(attempts.get(1).endTime(), earliest.get(1)));
            assertThat(attempts.get(1).startTime()).isAfterOrEqualTo(earliest.getFirst());
            assertThat(attempts.get(2).startTime()).isAfterOrEqualTo(earliest.get(1));
            assertThat(job.status().completionTime()).isNotNull();
            Pods.await(job, "job-launcher");
        }
    }

    @Test
    void aCauseThatNoRetryCanFixFailsAtOnceAndForGood(Space space) {
        Job job = space.submit(Manifest.of(Flavor.MPICH).workers(1).command("mpirun", "/opt/absent"));

        assertThat(job.awaitFailed().reason()).isEqualTo(Reason.ExecutableNotFound.name());
        assertThat(job.status().attempt().number()).isEqualTo(1);

        assertNeverRunsAgain(job);
    }

    @Test
    void aJobThatSucceededNeverRunsAgain(Space space) {
        Job job = space.submit(Manifest.of(Flavor.MPICH).workers(1).spec("runPolicy: {cleanPodPolicy: None}"));

        assertNeverRunsAgain(job.awaitSucceeded());
    }

    private static void assertNeverRunsAgain(Job job) {
        MPIJobStatus before = job.status();
        job.space().client().pods().delete();
        Pods.await(job);
        Steps.suspend(job, true);
        job.patch("spec: {runPolicy: {suspend: false, backoffLimit: 20}, mpiReplicaSpecs: {Worker: {replicas: 2}}}");

        Steps.assertStaysWithoutPods(job);
        assertThat(job.status())
                .extracting(MPIJobStatus::state, MPIJobStatus::completionTime, MPIJobStatus::diagnosis)
                .containsExactly(before.state(), before.completionTime(), before.diagnosis());
    }

    /** The rank dies where its pod is on node2, which the job itself prefers. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNodeThatFailedTwiceIsAvoidedWhereAnotherWillDo(boolean anotherWillDo, Space space) {
        String rank = "[ $NODE = node2 ] && [ $ATTEMPT -le 2 ] && kill -9 $PPID; echo ran on $NODE";
        Manifest manifest = Manifest.of(Flavor.MPICH)
                .workers(1)
                .launcher(Steps.ATTEMPT)
                .command("mpirun", "sh", "-c", rank)
                .worker("env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]")
                .workerPod(anotherWillDo ? """
                        affinity:
                          nodeAffinity:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              - weight: 10
                                preference:
                                  matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node2]}]
                        """ : "nodeSelector: {kubernetes.io/hostname: node2}");

        Job job = space.submit(manifest).awaitSucceeded();

        assertThat(job.status().retries().nodeFailures()).containsExactly(entry("node2", 2));
        assertThat(job.status().attempt().number()).isEqualTo(3);
        assertThat(job.log()).contains(anotherWillDo ? "ran on node1" : "ran on node2");
    }
}
