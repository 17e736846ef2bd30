package muster.e2e.lifecycle;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.util.List;
import java.util.stream.Stream;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import muster.e2e.cluster.Space;

/** A job as Kubeflow's operator leaves it: a status of its kind, a batch Job for a launcher, and a worker. */
record Inherited(Job job) {
    /** Both pods wait to be released, and the launcher then exits with this code. */
    private static final String TEMPLATE = """
            metadata:
              labels:
                training.kubeflow.org/operator-name: mpi-operator
                training.kubeflow.org/job-name: %s
                training.kubeflow.org/job-role: %s
            spec:
              restartPolicy: Never
              containers: [{name: main, image: "%s", command: [sh, -c, "%sexit %d"]}]
            """;

    /** Each condition, such as "Running", is True. */
    static Inherited submit(Space space, Manifest manifest, String... conditions) {
        Job job = space.submit(manifest.workers(1));
        List<String> held = Stream.concat(Stream.of("Created"), Stream.of(conditions))
                .map(type -> """
                        {type: %1$s, status: "True", reason: MPIJob%1$s, message: as it was left,
                         lastUpdateTime: "%2$s", lastTransitionTime: "%2$s"}""".formatted(
                                type, job.resource().require().getMetadata().getCreationTimestamp()))
                .toList();
        String started = job.resource().require().getSpec().policy().suspend()
                ? "null"
                : job.resource().require().getMetadata().getCreationTimestamp();
        space.kubectl("patch", "mpijob/" + job.name(), "--subresource=status", "--type=merge")
                .and("--patch=status: {startTime: %s, conditions: %s}".formatted(started, held))
                .output();
        var inherited = new Inherited(job);
        space.apply("""
                apiVersion: v1
                kind: Service
                metadata: %s
                spec:
                  clusterIP: None
                  selector: {training.kubeflow.org/operator-name: mpi-operator, training.kubeflow.org/job-name: %s}
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata: %s
                data: {hostfile: as it was left}
                """.formatted(inherited.metadata(""), job.name(), inherited.metadata("-config")));
        return inherited;
    }

    Inherited withLauncher(int exitCode) {
        job.space()
                .apply("""
                apiVersion: batch/v1
                kind: Job
                metadata: %s
                spec:
                  backoffLimit: 0
                  suspend: %s
                  template:
                """.formatted(
                                metadata("-launcher"),
                                job.resource().require().getSpec().policy().suspend())
                        + template("launcher", exitCode).indent(4));
        return this;
    }

    Inherited withWorker() {
        String identity = "metadata:\n  name: %s-worker-0\n  ownerReferences: %s\n".formatted(job.name(), owners());
        job.space().apply("apiVersion: v1\nkind: Pod\n" + template("worker", 0).replace("metadata:\n", identity));
        return this;
    }

    /** The batch Job's pod, once it runs. */
    PodResource launcher() {
        var pods = job.space().client().pods();
        Pod running = Await.value(
                        "the launcher to run",
                        () -> pods.withLabel("batch.kubernetes.io/job-name", job.name() + "-launcher")
                                .withField("status.phase", "Running")
                                .list()
                                .getItems(),
                        found -> !found.isEmpty())
                .getFirst();
        return pods.withName(Pods.name(running));
    }

    private String template(String role, int exitCode) {
        return TEMPLATE.formatted(job.name(), role, Flavor.MPICH.image(), Steps.HOLD, exitCode);
    }

    private String metadata(String suffix) {
        return "{name: %s, labels: {app: %s}, ownerReferences: %s}"
                .formatted(job.name() + suffix, job.name(), owners());
    }

    private String owners() {
        return "[{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: %s, uid: %s, controller: true}]"
                .formatted(job.name(), job.resource().require().getMetadata().getUid());
    }
}
