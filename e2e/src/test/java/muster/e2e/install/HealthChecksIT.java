package muster.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cel.common.CelException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import muster.api.ConditionType;
import muster.diagnosis.Reason;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.ClusterTest;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;

/** The checks in deploy/gitops, on jobs as the API server returns them. */
@ClusterTest
class HealthChecksIT {
    @Test
    void followAJobFromTheQueueToSuccess(Space space) throws CelException {
        Job job = space.submit(small().spec("runPolicy: {suspend: true}")
                .script("mpirun true && until [ -e /tmp/go ]; do sleep 0.2; done"));
        job.await(ConditionType.Suspended);
        ObjectNode suspended = read(job);
        assertHealth(suspended, "Suspended ", "inProgress");

        job.patch("spec: {runPolicy: {suspend: false}}");
        job.await(ConditionType.Running);
        assertHealth(read(job), "Progressing ", "inProgress");
        assertHealth(read(job).set("status", suspended.get("status")), "Progressing Waiting", "inProgress");

        job.exec(job.launcher(), "touch /tmp/go").run();
        job.awaitSucceeded();
        assertHealth(read(job), "Healthy ", "current");

        job.patch("spec: {runPolicy: {ttlSecondsAfterFinished: 3600}}");
        Await.until(
                "an edited job to be current again",
                () -> Flux.health(read(job)).equals("current"));
    }

    @Test
    void onlyTheLastFailureIsAFailure(Space space) throws CelException {
        Job job = space.submit(small().command("mpirun", "/usr/local/bin/probe", "exit"));
        ObjectNode restarting = Await.value(
                "a restart",
                () -> read(job),
                json -> json.at("/status/state").asText().equals("Restarting"));
        assertHealth(restarting, "Progressing ", "inProgress");

        job.patch("spec: {runPolicy: {backoffLimit: 1}}");
        String message = job.awaitFailed().message();
        assertHealth(read(job), "Degraded ApplicationFailed: " + message, "failed");
    }

    @Test
    void aJobThatWaitsSaysWhy(Space space) throws CelException {
        Job job = space.submit(small().unschedulable());
        job.awaitDiagnosis(Reason.Unschedulable);
        assertHealth(read(job), "Progressing Unschedulable: ", "inProgress");
    }

    @Test
    void aJobThatNoOperatorHasSeenIsProgressing(Space space) {
        Job job = space.submit(small().spec("runPolicy: {managedBy: kueue.x-k8s.io/multikueue}"));
        assertThat(ArgoCd.health(read(job))).isEqualTo("Progressing Waiting for the operator");
    }

    private static Manifest small() {
        return Manifest.of(Flavor.MPICH).workers(1);
    }

    private static ObjectNode read(Job job) {
        String path = "/apis/kubeflow.org/v2beta1/namespaces/" + job.space().name() + "/mpijobs/" + job.name();
        return new KubernetesSerialization().unmarshal(job.space().client().raw(path), ObjectNode.class);
    }

    private static void assertHealth(ObjectNode job, String argoCd, String flux) throws CelException {
        assertThat(ArgoCd.health(job)).startsWith(argoCd);
        assertThat(Flux.health(job)).isEqualTo(flux);
    }
}
