package muster.e2e.scale;

import static muster.e2e.scale.Figures.median;
import static muster.e2e.scale.Figures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import muster.e2e.cluster.Exclusive;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The time until the gated pods of many jobs, or of one large job, exist, beside creating as many directly. */
@Exclusive
class BurstBench {
    private record Round(double bare, double jobs, int writes, double resident) {}

    @ParameterizedTest
    @CsvSource({"100, 4, 3", "1000, 4, 1", "1, 256, 3", "1, 2048, 3"})
    void burst(int jobs, int workers, int count, Space space, Space aside) {
        var operator = OperatorProcess.leader(aside);
        round(space, operator, 100, 4);

        List<Round> rounds = Stream.generate(() -> round(space, operator, jobs, workers))
                .limit(count)
                .toList();
        double bare = median(rounds, Round::bare);
        double took = median(rounds, Round::jobs);
        assertThat(operator.restarted()).as("the operator restarted").isFalse();
        Figures.print(
                "%d jobs of %d workers: %.2f times bare pods (%.2f s, %.2f s); %.1f writes a job; operator %.0f MiB",
                jobs,
                workers,
                took / bare,
                took,
                bare,
                median(rounds, Round::writes) / jobs,
                median(rounds, Round::resident));
    }

    @Test
    void smallJobBehindALargeOne(Space space, Space aside) {
        double alone = smallJob(aside, "alone");
        space.submit(Load.gated("large", 2048));
        double behind = smallJob(aside, "behind");

        new Load(space).awaitPods(2049);
        new Load(space).clear();
        Figures.print(
                "2 workers behind 2,048: ranks start in %.2f times what they take alone (%.2f s, %.2f s)",
                behind / alone, behind, alone);
    }

    private static double smallJob(Space space, String name) {
        Instant start = Instant.now();
        Job job = space.submit(Manifest.of(Flavor.MPICH).name(name).probe("stamp"));
        return seconds(
                start,
                job.awaitSucceeded().awaitRanks(2).stream()
                        .map(Job.Rank::started)
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
    }

    private static Round round(Space space, OperatorProcess operator, int jobs, int workers) {
        var load = new Load(space);
        int pods = jobs * (workers + 1);
        double bare = seconds(() -> load.createGatedPods(pods));
        load.clear();

        int before = Traffic.of(space.cluster()).writes();
        double took = seconds(() -> {
            load.submitGated(jobs, workers);
            load.awaitPods(pods);
        });
        var round = new Round(bare, took, Traffic.of(space.cluster()).writes() - before, operator.residentMebibytes());
        load.clear();
        return round;
    }
}
