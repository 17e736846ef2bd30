package muster.e2e.tenants;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import muster.diagnosis.Reason;
import muster.e2e.cluster.Exclusive;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;

/** Floods take both cores, so other tests are kept away. */
@Exclusive
class FloodIT {
    /** What a loop around the remote shell leaves, without a process for each call. */
    private static final String REQUESTS = """
            cd /run/muster
            seq 20000 | sed 's/.*/1-1-&.waiting/' | xargs mkfifo
            for i in $(seq 20000); do echo "requests-worker-0 sleep 600" >1-1-$i.command; echo "announce 1-1-$i" 1<>bell; done
            sleep 600
            """;

    /** A request of 1 MB, again and again. */
    private static final String LONG_REQUEST = """
            cd /run/muster
            { head -c 1000000 /dev/zero | tr '\\0' x; echo; } >1-1-1.command
            mkfifo 1-1-1.waiting
            while :; do echo "announce 1-1-1" 1<>bell; sleep 0.1; done
            """;

    private static final String OUTPUT = """
            $HYDRA_LAUNCHER_EXEC output-worker-0 'yes error | head -c 20000000 >&2; exit 1'
            head -c 8000000 /dev/zero | tr '\\0' x
            yes 'mpirun noticed that process rank 1 with PID 7 on node n07 exited on signal 11' | head -c 8000000
            exit 1
            """;

    @Test
    void aLauncherThatFloodsHarmsOnlyItself(Space space, Space other) {
        Pod operator = space.cluster().operator().leader();
        Job requests = space.submit(flood("requests", REQUESTS));
        Job large = space.submit(flood("large", LONG_REQUEST));
        Job output = space.submit(flood("output", OUTPUT));
        Job neighbour = other.submit(Manifest.of(Flavor.MPICH).probe("stamp"));

        assertThat(neighbour.awaitSucceeded().hosts()).containsExactly("job-worker-0", "job-worker-1");
        assertThat(requests.awaitDiagnosis(Reason.TooManyRequests).message()).contains("requests-launcher");
        assertThat(large.awaitDiagnosis(Reason.TooManyRequests).message()).contains("large-launcher");
        assertThat(output.awaitFailed().exitCode()).isEqualTo(1);
        for (Job job : List.of(requests, large, output)) {
            assertThat(space.kubectl("get", "mpijob", job.name(), "--output=jsonpath={.status}")
                            .output())
                    .hasSizeLessThan(32 * 1024);
            assertThat(job.events()).hasSizeLessThan(10);
        }
        assertThat(container(space.cluster().operator().leader())).isEqualTo(container(operator));
    }

    private static Manifest flood(String name, String script) {
        return Manifest.of(Flavor.MPICH).name(name).workers(1).noRetries().script(script);
    }

    private static String container(Pod pod) {
        return pod.getStatus().getContainerStatuses().getFirst().getContainerID();
    }
}
