package muster.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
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
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs whose size changes while they run. */
@ClusterTest
class ElasticIT {
    @Test
    void scalingUpdatesThePodsAndBothFiles(Space space) {
        Job job = space.submit(Steps.held(Flavor.MPICH).workers(1).spec("{elastic: true, runLauncherAsWorker: true}"));
        job.await(ConditionType.Running);
        awaitHosts(job, "job-launcher", "job-worker-0");
        List<String> first = Pods.uids(job);

        space.kubectl("scale", "mpijob/job", "--replicas=3").output();
        awaitHosts(job, "job-launcher", "job-worker-0", "job-worker-1", "job-worker-2");
        assertThat(space.kubectl("get", "mpijob/job", "--subresource=scale", "--output=jsonpath={.status.selector}")
                        .output())
                .contains("job-name=job", "job-role=worker");

        job.patch("spec: {mpiReplicaSpecs: {Worker: {replicas: 2}}}");
        awaitHosts(job, "job-launcher", "job-worker-0", "job-worker-1");

        assertThat(Pods.uids(job)).containsAll(first);
        Steps.release(job, job.launcher());
        assertThat(job.awaitSucceeded().hosts()).containsExactly("job-launcher", "job-worker-0", "job-worker-1");
        assertThat(job.status().attempt().number()).isEqualTo(1);
    }

    @Test
    void aLostWorkerIsReplacedAndIsNotDiscoveredUntilItRuns(Space space) {
        Job job = space.submit(Manifest.of(Flavor.MPICH)
                .script(Steps.HOLD
                        + "mpirun -hosts \"$(/etc/mpi/discover_hosts.sh | paste -sd,)\" /usr/local/bin/probe"));
        job.await(ConditionType.Running);
        awaitHosts(job, "job-worker-0", "job-worker-1");
        String launcher = job.launcher().require().getMetadata().getUid();
        space.kubectl("create", "quota", "full", "--hard=pods=2").output();

        job.worker(0).evict();

        awaitLines(job, "/etc/mpi/discover_hosts.sh", List.of(host(job, "job-worker-1")));
        assertThat(job.exec(job.launcher(), "cat /etc/mpi/hostfile").output()).hasLineCount(2);
        space.kubectl("delete", "quota", "full").output();
        awaitHosts(job, "job-worker-0", "job-worker-1");
        Steps.release(job, job.launcher());
        assertThat(job.awaitSucceeded().hosts()).containsExactly("job-worker-0", "job-worker-1");
        assertThat(job.launcher().require().getMetadata().getUid()).isEqualTo(launcher);
    }

    /** Not Open MPI 5, whose daemons write past an array at each spawn and now and then die of it: see docs/jobs.md. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPENMPI")
    void ranksSpawnMoreOnOtherWorkers(Flavor flavor, Space space) {
        Job job = space.submit(
                Manifest.of(flavor).noRetries().command("mpirun", "-n", "1", "/usr/local/bin/probe", "spawn", "1"));

        assertThat(job.awaitSucceeded().log()).contains("spawned local=1 remote=1", "child local=1 remote=1");
        assertThat(job.hosts()).containsExactly("job-worker-0", "job-worker-1");
    }

    /** Waits until the pods, and the two files as the launcher sees them, all list these. */
    private static void awaitHosts(Job job, String... pods) {
        List<String> hosts = Stream.of(pods).map(pod -> host(job, pod)).toList();
        awaitLines(job, "/etc/mpi/discover_hosts.sh", hosts);
        awaitLines(job, "cut -d: -f1 /etc/mpi/hostfile", hosts);
        Pods.await(
                job,
                Stream.concat(Stream.of("job-launcher"), Stream.of(pods))
                        .distinct()
                        .toArray(String[]::new));
    }

    private static void awaitLines(Job job, String script, List<String> lines) {
        Await.that(script)
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> job.exec(job.launcher(), script).output().lines().toList(), lines::equals);
    }

    private static String host(Job job, String pod) {
        return pod + ".job." + job.space().name() + ".svc";
    }
}
