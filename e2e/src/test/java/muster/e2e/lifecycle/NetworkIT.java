package muster.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.stream.Stream;
import muster.diagnosis.Reason;
import muster.e2e.cluster.ClusterTest;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The choice of interface and the NetworkPolicy. */
@ClusterTest
class NetworkIT {
    @ParameterizedTest
    @EnumSource
    void aJobRunsOnTheInterfaceThatItNames(Flavor flavor, Space space) {
        Job job = space.submit(Manifest.of(flavor)
                .spread()
                .noRetries()
                .spec("networkInterface: eth0")
                .command("mpirun", "sh", "-c", "echo $UCX_NET_DEVICES $FI_TCP_IFACE $NCCL_SOCKET_IFNAME; exec probe"));

        assertThat(job.awaitSucceeded().log()).contains("eth0 eth0 eth0", "ok ranks=2");
    }

    /** The proof that each MPI obeys the field: no other pod can be reached over the loopback interface. */
    @ParameterizedTest
    @EnumSource
    void aJobCannotRunOnAnInterfaceThatLeadsNowhere(Flavor flavor, Space space) {
        Job job = space.submit(Manifest.of(flavor).workers(1).noRetries().spec("networkInterface: lo"));

        assertThat(job.awaitFailed().reason())
                .isIn(Reason.ProxyConnectionFailed.name(), Reason.LauncherMisconfigured.name());
        assertThat(job.ranks()).isEmpty();
    }

    /** The local cluster may not enforce policies, so this asks which pods the selectors match. */
    @Test
    void isolationAdmitsTheJobsOwnPodsAndThoseOfItsNameService(Space space) {
        space.submit(gated("open"));
        space.submit(gated("alone").spec("networkIsolation: true"));
        space.submit(gated("left").spec("{networkIsolation: true, nameService: ocean}"));
        space.submit(gated("right").spec("nameService: ocean"));
        Stream.of("open", "alone", "left", "right")
                .forEach(name -> Pods.await(space.job(name), name + "-launcher", name + "-worker-0"));

        assertThat(space.client()
                        .network()
                        .v1()
                        .networkPolicies()
                        .withName("open")
                        .get())
                .isNull();
        assertAdmits(space.job("alone"), "alone-launcher", "alone-worker-0");
        assertAdmits(space.job("left"), "left-launcher", "left-worker-0", "right-launcher", "right-worker-0");
    }

    private static Manifest gated(String name) {
        String gate = "schedulingGates: [{name: wait}]";
        return Manifest.of(Flavor.MPICH).name(name).workers(1).launcherPod(gate).workerPod(gate);
    }

    private static void assertAdmits(Job job, String... pods) {
        KubernetesClient client = job.space().client();
        var policy = client.network()
                .v1()
                .networkPolicies()
                .withName(job.name())
                .require()
                .getSpec();

        assertThat(policy.getPolicyTypes()).containsExactly("Ingress");
        assertThat(client.pods()
                        .withLabelSelector(policy.getPodSelector())
                        .list()
                        .getItems())
                .extracting(Pods::name)
                .isEqualTo(Pods.names(job));
        assertThat(policy.getIngress()).singleElement().satisfies(rule -> {
            assertThat(rule.getPorts()).isEmpty();
            assertThat(rule.getFrom())
                    .allMatch(peer -> peer.getIpBlock() == null && peer.getNamespaceSelector() == null);
            assertThat(rule.getFrom())
                    .flatMap(peer -> client.pods()
                            .withLabelSelector(peer.getPodSelector())
                            .list()
                            .getItems())
                    .extracting(Pods::name)
                    .containsOnly(pods);
        });
    }
}
