package muster.e2e.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import muster.api.ConditionType;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Exclusive;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import muster.e2e.scale.Trial.Hold;
import org.junit.jupiter.api.Test;

/** An upgrade under running jobs is in {@link LeadershipIT}, which needs one anyway. */
@Exclusive
class OutagesIT {
    @Test
    void jobsOutliveStreamsKubeletsTheApiServerAndTheOperator(Space space) {
        try (var ledger = new Ledger(space)) {
            List<Trial> trials = List.of(
                    Trial.submit(space, "launching", Flavor.MPICH, Hold.IN_MID_LAUNCH, 0),
                    Trial.submit(space, "running", Flavor.OPENMPI, Hold.WHILE_RANKS_RUN, 0),
                    Trial.submit(space, "failing", Flavor.INTEL, Hold.WHILE_RANKS_RUN, 7));
            trials.forEach(Trial::awaitHold);

            Outage.STREAMS_CUT.strike(space);
            Outage.OPERATOR_KILLED.strike(space);
            Outage.KUBELETS_RESTARTED.strike(space);
            Outage.API_SERVER_RESTARTED.strike(space);

            trials.forEach(Trial::release);
            trials.forEach(Trial::verify);
        }
    }

    @Test
    void whileTheOperatorIsAwayRanksRunOnAndANewLaunchWaits(Space space) {
        try (var ledger = new Ledger(space)) {
            Trial trial = Trial.submit(space, "job", Flavor.OPENMPI4, Hold.WHILE_RANKS_RUN, 0)
                    .awaitHold();
            var job = trial.job();
            try (var away = space.cluster().operator().stop()) {
                trial.release();
                var unanswered = job.exec(
                        job.launcher(),
                        "cd /run/muster; for r in *.waiting; do [ -e ${r%.*}.result ] || echo $r; done");
                Await.until(
                        "the second mpirun's requests",
                        () -> unanswered.output().lines().count() == 2);
                assertThat(job.ranks()).isEmpty();
            }
            trial.verify();
        }
    }

    @Test
    void aJobSuspendedWhileTheOperatorIsAwayGivesUpItsNameServer(Space space) {
        Job job = space.submit(Manifest.sharingOnly("ocean"));
        var nameServer = space.client().pods().withName("ocean-nameserver");
        Await.until("the name server", () -> nameServer.get() != null);

        try (var away = space.cluster().operator().stop()) {
            job.patch("spec: {runPolicy: {suspend: true}}");
        }

        Await.until("the name server to go", () -> nameServer.get() == null);
        assertThat(job.status().holds(ConditionType.Suspended)).isTrue();
    }
}
