package muster.e2e.scale;

import static muster.e2e.scale.Figures.median;

import java.util.stream.IntStream;
import muster.e2e.cluster.Exclusive;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The time until a job's last rank starts, beside as many bare pods. Rounds of the two alternate. */
@Exclusive
class LaunchBench {
    private record Round(double bare, Launch job) {
        double ratio() {
            return job.started() / bare;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 16, 64})
    void launch(int workers, Space space) {
        compare(space, Flavor.MPICH, stamp(Flavor.MPICH), workers, 1, 3);
    }

    @Test
    void firstJobOfANewOperator(Space space) {
        space.cluster().operator().stop().close();
        compare(space, Flavor.MPICH, stamp(Flavor.MPICH), 2, 1, 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"INTEL", "OPENMPI"})
    void otherMpis(Flavor flavor, Space space) {
        compare(space, flavor, stamp(flavor), 64, 1, 3);
    }

    @ParameterizedTest
    @EnumSource(names = {"MPICH", "INTEL", "OPENMPI"})
    void twoThousandRanks(Flavor flavor, Space space) {
        compare(space, flavor, stamp(flavor), 128, 16, 3);
    }

    /** Beside the last, it shows what is due to more workers and what to more slots. */
    @ParameterizedTest
    @EnumSource(names = {"MPICH", "INTEL", "OPENMPI"})
    void oneThousandRanks(Flavor flavor, Space space) {
        compare(space, flavor, stamp(flavor), 64, 16, 3);
    }

    /** Hydra needs 1,208 open files for these, and starts with the usual soft limit. */
    @Test
    void threeHundredWorkers(Space space) {
        var manifest = Manifest.of(Flavor.MPICH).script("ulimit -Sn 1024 && exec mpirun probe stamp");
        compare(space, Flavor.MPICH, manifest, 300, 1, 3);
    }

    private static Manifest stamp(Flavor flavor) {
        return Manifest.of(flavor).probe("stamp");
    }

    private static void compare(Space space, Flavor flavor, Manifest manifest, int workers, int slots, int count) {
        var rounds = IntStream.range(0, count)
                .mapToObj(round -> new Round(
                        Launch.barePods(space, flavor, workers + 1, slots),
                        Launch.of(space, manifest.name("job" + round), workers, slots)))
                .toList();
        double bare = median(rounds, Round::bare);
        double started = median(rounds, round -> round.job().started());
        var ratios = rounds.stream().mapToDouble(Round::ratio).summaryStatistics();
        Figures.print(
                "%s, %d workers of %d: %.2f times bare pods (%.2f s, %.2f s; rounds from %.2f to %.2f);"
                        + " Succeeded %.2f s later; %.0f status writes; operator's peak so far %.0f MiB",
                flavor,
                workers,
                slots,
                started / bare,
                started,
                bare,
                ratios.getMin(),
                ratios.getMax(),
                median(rounds, round -> round.job().succeeded()),
                median(rounds, round -> round.job().statusWrites()),
                OperatorProcess.leader(space).peakMebibytes());
    }
}
