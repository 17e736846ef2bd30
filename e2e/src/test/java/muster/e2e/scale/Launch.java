package muster.e2e.scale;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import muster.api.Names;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;

/**
 * One timed job. Pods share this machine's clock, so a process's own time stamp is its start.
 *
 * @param started seconds from the job's creation to the start of its last rank
 * @param succeeded seconds from then until Succeeded was seen
 */
record Launch(double started, double succeeded, int statusWrites) {
    static Launch of(Space space, Manifest manifest, int workers, int slots) {
        new Load(space).awaitIdleNodes();
        int writes = Traffic.of(space.cluster()).statusWrites();
        Instant start = Instant.now();
        Job job = space.submit(manifest.workers(workers).slots(slots).noRetries());
        Await.that("the job's end")
                .pollInterval(Duration.ofMillis(100))
                .atMost(Load.PATIENCE)
                .until(() -> job.status().finished());
        Instant end = Instant.now();

        List<Job.Rank> ranks = job.awaitSucceeded().ranks();
        assertThat(ranks.stream().collect(groupingBy(Job.Rank::host, counting())))
                .containsOnlyKeys(IntStream.range(0, workers)
                        .mapToObj(index -> Names.worker(job.name(), index))
                        .toList())
                .allSatisfy((host, count) -> assertThat(count).as(host).isEqualTo(slots));
        Instant last = ranks.stream()
                .map(Job.Rank::started)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        writes = Traffic.of(space.cluster()).statusWrites() - writes;
        new Load(space).clear();
        return new Launch(Figures.seconds(start, last), Figures.seconds(last, end), writes);
    }

    /** Seconds until this many pods, created with no operator, have each started a process for every slot. */
    static double barePods(Space space, Flavor flavor, int count, int slots) {
        var load = new Load(space);
        var pods = space.client().pods();
        load.awaitIdleNodes();
        Instant start = Instant.now();
        load.createPods(
                count,
                Load.pod(flavor, "sh", "-c", "probe stamp & ".repeat(slots - 1) + "probe stamp; exec sleep 3600"));
        Await.that("the bare pods")
                .pollInterval(Duration.ofMillis(Math.max(500, 20L * count)))
                .atMost(Load.PATIENCE)
                .until(() -> pods.withoutField("status.phase", "Running")
                        .list()
                        .getItems()
                        .isEmpty());
        long last = pods.resources()
                .map(pod -> Await.value(
                        "a time stamp",
                        pod::getLog,
                        log -> log.endsWith("\n") && log.lines().count() == slots))
                .flatMap(String::lines)
                .mapToLong(log -> Long.parseLong(log.split(" ", -1)[1]))
                .max()
                .orElseThrow();
        load.clear();
        return Figures.seconds(start, Instant.ofEpochMilli(last));
    }
}
