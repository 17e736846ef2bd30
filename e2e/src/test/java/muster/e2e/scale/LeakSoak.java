package muster.e2e.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Exclusive;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Operator;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;

/** Finished and deleted jobs leave nothing in the operator. The first few load its classes and fill its pools. */
@Exclusive
class LeakSoak {
    private static final int JOBS = 500;
    private static final Pattern LIVE_BYTES = Pattern.compile("(?m)^Total +\\d+ +(\\d+)$");

    private record Holdings(long heapKibibytes, long threads, long sockets, long series) {}

    @Test
    void fiveHundredJobsLeaveNothing(Space space, Space aside) throws InterruptedException {
        // SIGQUIT then has the JVM collect its garbage and print what is left.
        space.cluster()
                .operator()
                .install("extraEnv[0].name=JAVA_TOOL_OPTIONS", "extraEnv[0].value=-XX:+PrintClassHistogram");
        var operator = OperatorProcess.leader(aside);
        Holdings before = after(40, "first", space, operator);
        Holdings after = after(JOBS, "job", space, operator);

        Figures.print("Before %d jobs: %s; after: %s; peak %.0f MiB", JOBS, before, after, operator.peakMebibytes());
        assertThat(operator.restarted()).as("the operator restarted").isFalse();
        assertThat(after.heapKibibytes()).isLessThan(before.heapKibibytes() + 2 * JOBS);
        assertThat(after.threads()).isLessThanOrEqualTo(before.threads() + 4);
        assertThat(after.sockets()).isLessThanOrEqualTo(before.sockets() + 4);
        assertThat(after.series()).isLessThanOrEqualTo(before.series());
    }

    private static Holdings after(int jobs, String prefix, Space space, OperatorProcess process)
            throws InterruptedException {
        Load.inParallel(4, jobs, index -> {
            var manifest =
                    Manifest.of(Flavor.MPICH).name(prefix + index).workers(1).noRetries();
            if (index % 4 == 0) {
                space.submit(manifest.probe("exit")).awaitFailed();
            } else {
                space.submit(manifest.probe("stamp")).awaitSucceeded();
            }
        });
        new Load(space).clear();
        // Idle threads and connections are kept for a minute.
        Thread.sleep(Duration.ofSeconds(70).toMillis());

        Operator operator = space.cluster().operator();
        int earlier = liveBytes(operator).size();
        process.signal("QUIT");
        List<Long> totals = Await.value("the heap's total", () -> liveBytes(operator), all -> all.size() > earlier);
        long series = operator.metrics()
                .text()
                .lines()
                .filter(line -> !line.startsWith("#") && !line.startsWith("jvm_gc_"))
                .count();
        return new Holdings(totals.get(earlier) / 1024, process.threads(), process.sockets(), series);
    }

    private static List<Long> liveBytes(Operator operator) {
        return LIVE_BYTES
                .matcher(operator.log())
                .results()
                .map(total -> Long.parseLong(total.group(1)))
                .toList();
    }
}
