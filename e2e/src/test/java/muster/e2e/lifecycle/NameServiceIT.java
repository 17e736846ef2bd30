package muster.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import muster.api.ConditionType;
import muster.api.Names;
import muster.diagnosis.Reason;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.ClusterTest;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The name server that several jobs share. */
@ClusterTest
class NameServiceIT {
    private static final String LABEL = "muster/name-server";

    @ParameterizedTest
    @EnumSource(names = {"MPICH3", "INTEL"})
    void twoJobsJoinThroughTheirNameServer(Flavor flavor, Space space) {
        Manifest member = Manifest.of(flavor).noRetries().spec("nameService: ocean");
        Job server = space.submit(member.name("server").workers(2).probe("publish", "tides"));
        server.awaitLog("published tides");
        Job client = space.submit(member.name("client").workers(1).probe("lookup", "tides"));

        assertThat(client.awaitSucceeded().log()).contains("connected local=1 remote=2");
        assertThat(server.awaitSucceeded().log()).contains("accepted local=2 remote=1");
    }

    @Test
    void aNameStaysPublishedUntilAProgramTakesItBack(Space space) {
        Manifest member = Manifest.of(Flavor.MPICH).noRetries().spec("nameService: ocean");
        space.submit(member.name("first").workers(1).probe("publish", "tides")).awaitLog("published tides");

        Job second = space.submit(member.name("second").workers(1).probe("publish", "tides"));
        assertThat(second.awaitDiagnosis(Reason.ConnectAcceptFailed).message())
                .contains("tides is probably still published");
        space.kubectl("delete", "mpijob/first").output();

        Job third = space.submit(member.name("third").workers(1).probe("republish", "tides"));
        third.awaitLog("published tides");
        space.submit(member.name("client").workers(1).probe("lookup", "tides"));
        assertThat(third.awaitSucceeded().log()).contains("accepted local=1 remote=1");
    }

    @Test
    void theNameServerLastsAsLongAsAJobUsesIt(Space space) {
        Manifest member = Steps.held(Flavor.MPICH).workers(0).spec("nameService: ocean");
        Job first = space.submit(member.name("first"));
        first.await(ConditionType.Running);
        Job second = space.submit(member.name("second"));
        second.await(ConditionType.Running);
        PodResource nameServer = space.client().pods().withName("ocean-nameserver");
        String uid = nameServer.require().getMetadata().getUid();

        space.kubectl("delete", "mpijob/first", "--cascade=foreground").output();

        assertThat(nameServer.require().getMetadata().getUid()).isEqualTo(uid);
        assertThat(nameServer.require().isMarkedForDeletion()).isFalse();
        assertThat(space.client()
                        .services()
                        .withName("ocean-nameserver")
                        .require()
                        .getSpec()
                        .getClusterIP())
                .isEqualTo("None");
        Steps.release(second, second.launcher());
        second.awaitSucceeded();
        Await.until("the name server to go", () -> nameServer.get() == null);
    }

    /** The operator and the garbage collector each strike out one of the two owners, at the same moment. */
    @Test
    void theNameServerGoesWhenOneJobLeavesAsTheOtherIsDeleted(Space space) {
        int pairs = 24;
        for (int i = 0; i < pairs; i++) {
            Manifest member = Manifest.sharingOnly("sea" + i);
            space.submit(member.name("deleted" + i));
            space.submit(member.name("suspended" + i));
        }
        Await.until(
                "every name server to have two owners",
                () -> shared(space).stream()
                                .filter(part ->
                                        part.getMetadata().getOwnerReferences().size() == 2)
                                .count()
                        == 2 * pairs);

        IntStream.range(0, pairs).forEach(i -> {
            Steps.suspend(space.job("suspended" + i), true);
            space.job("deleted" + i).resource().delete();
        });

        Await.that("the name servers to go")
                .untilAsserted(() -> assertThat(shared(space))
                        .extracting(part ->
                                part.getKind() + " " + part.getMetadata().getName())
                        .isEmpty());
    }

    @Test
    void aNameServerThatTheKubeletHasEndedIsReplaced(Space space) {
        Manifest member = Steps.held(Flavor.MPICH).workers(0).spec("nameService: ocean");
        space.submit(member.name("first")).await(ConditionType.Running);
        PodResource nameServer = space.client().pods().withName("ocean-nameserver");
        String uid = nameServer.require().getMetadata().getUid();

        space.kubectl("delete", "service/ocean-nameserver").output();
        nameServer.patch("{\"spec\": {\"activeDeadlineSeconds\": 1}}");

        Await.until(
                "another name server",
                () -> !nameServer.require().getMetadata().getUid().equals(uid));
        Job second = space.submit(member.name("second").workers(1).probe("publish", "tides"));
        second.awaitLog("published tides");
        assertThat(shared(space)).extracting(HasMetadata::getKind).containsExactly("Pod", "Service");
    }

    @Test
    void aNameServerThatHasLostItsLabelGetsItBack(Space space) {
        space.submit(Manifest.sharingOnly("ocean"));
        Await.until("the name server", () -> shared(space).size() == 2);

        space.kubectl("label", "pod,service", "ocean-nameserver", Names.OPERATOR_LABEL + "-")
                .output();

        Await.that("the label")
                .untilAsserted(() -> assertThat(shared(space))
                        .extracting(part -> part.getMetadata().getLabels().get(Names.OPERATOR_LABEL))
                        .containsExactly(Names.OPERATOR, Names.OPERATOR));
    }

    private static List<HasMetadata> shared(Space space) {
        return Stream.<HasMetadata>concat(
                        space.client().pods().withLabel(LABEL).list().getItems().stream(),
                        space.client().services().withLabel(LABEL).list().getItems().stream())
                .toList();
    }
}
