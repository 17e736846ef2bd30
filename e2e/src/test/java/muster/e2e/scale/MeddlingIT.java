package muster.e2e.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import muster.api.ConditionType;
import muster.e2e.cluster.ClusterTest;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import muster.e2e.scale.Trial.Hold;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ClusterTest
class MeddlingIT {
    @ParameterizedTest
    @CsvSource({"REPLACED, MPICH", "SERVICE_AND_CONFIG_DELETED, OPENMPI", "SUSPENDED, MPICH3"})
    void aJobInMidLaunchStillGetsItsResult(Meddling meddling, Flavor flavor, Space space) {
        try (var ledger = new Ledger(space)) {
            meddling.tryOn(
                    Trial.submit(space, "job", flavor, Hold.IN_MID_LAUNCH, 0).awaitHold(), flavor);
        }
    }

    /** The round that creates the first job's pods lasts long enough for both its deletion and the creation. */
    @Test
    void aJobThatTakesADeletedOnesNameIsNotOverlooked(Space space) {
        for (String name : List.of("first", "second", "third")) {
            space.submit(Load.gated(name, 48)).resource().delete();

            Job successor = space.submit(Manifest.of(Flavor.MPICH).name(name).spec("runPolicy: {suspend: true}"));

            assertThat(successor.await(ConditionType.Suspended).reason()).isEqualTo("MPIJobSuspended");
            assertThat(successor.status().attempt().number()).isZero();
        }
    }
}
