package muster.e2e.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import muster.api.ConditionType;
import muster.api.MPIJobStatus;
import muster.e2e.cluster.ClusterTest;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every MPI starts its ranks on the workers, from an image with no ssh and a plain mpirun line. */
@ClusterTest
class PlacementIT {
    private static final String[] TWO_EACH = {"job-worker-0", "job-worker-0", "job-worker-1", "job-worker-1"};

    @ParameterizedTest
    @EnumSource
    void acrossNodesUnderRestrictedPodSecurity(Flavor flavor, Space space) {
        space.enforce("restricted");

        Job job = space.submit(
                        Manifest.of(flavor).noRetries().restricted().slots(2).spread())
                .awaitSucceeded();

        assertThat(job.hosts()).containsExactly(TWO_EACH);
        assertThat(job.log()).contains("ok ranks=4 sum=6");
        MPIJobStatus status = job.status();
        assertThat(status.holds(ConditionType.ProxiesConnected)).isTrue();
        assertThat(status.rollCall().summary()).isEqualTo("2/2");
        assertThat(status.rollCall().nodes()).hasSize(2);
        assertThat(status.diagnosis()).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void severalRunsAsRootWithUnboundRanksOnOneNode(Flavor flavor, Space space) {
        Job job = space.submit(Manifest.of(flavor)
                        .noRetries()
                        .containers("securityContext: null")
                        .onNodes("node1", "node2")
                        .slots(2)
                        .script("""
                                set -e
                                command -v ssh || echo "no ssh"
                                echo "uid $(id -u)"
                                probe affinity | grep ^affinity
                                echo ---; mpirun probe affinity
                                echo ---; mpirun -n 2 probe affinity
                                echo ---; mpirun -n 3 probe
                                """))
                .awaitSucceeded();

        String[] runs = job.log().split("---\n", -1);
        assertThat(runs[0]).startsWith("no ssh\nuid 0\n");
        List<String> allCpus = field(runs[0], "affinity", 2);
        assertThat(field(runs[1], "affinity", 1)).containsExactly(TWO_EACH);
        assertThat(field(runs[2], "affinity", 1)).containsExactly("job-worker-0", "job-worker-0");
        assertThat(field(runs[1] + runs[2], "affinity", 2)).hasSameElementsAs(allCpus);
        assertThat(field(runs[3], "started", 2)).containsExactly("job-worker-0", "job-worker-0", "job-worker-1");
        assertThat(runs[3]).contains("ok ranks=3 sum=3");
        assertThat(job.status().diagnosis()).isNull();
    }

    /** With the runtime's 64 MB of /dev/shm, MPICH 5 crashes here. */
    @Test
    void sixteenRanksShareOneWorkersMemory(Space space) {
        Job job = space.submit(Manifest.of(Flavor.MPICH).noRetries().workers(1).slots(16))
                .awaitSucceeded();

        assertThat(job.hosts()).hasSize(16).containsOnly("job-worker-0");
        assertThat(job.log()).contains("ok ranks=16 sum=120");
    }

    /** The second word, or all from the third, of the lines that start with the label. */
    private static List<String> field(String output, String label, int index) {
        return output.lines()
                .filter(line -> line.startsWith(label + " "))
                .map(line -> line.split(" ", 3)[index])
                .sorted()
                .toList();
    }
}
