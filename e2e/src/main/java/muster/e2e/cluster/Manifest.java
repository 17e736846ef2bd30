package muster.e2e.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;

/**
 * An MPIJob to submit. It is plain JSON, so that a test can write what the model would not allow. Methods that take
 * YAML merge it in: maps are merged, null removes a field, and anything else replaces.
 */
public final class Manifest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final String LAUNCHER = "/spec/mpiReplicaSpecs/Launcher";
    private static final String WORKER = "/spec/mpiReplicaSpecs/Worker";
    private static final String POD = "/template/spec";
    private static final String CONTAINER = POD + "/containers/0";

    private final ObjectNode json;

    private Manifest(ObjectNode json) {
        this.json = json;
    }

    /** A job named "job" that runs "mpirun probe" as uid 1000 on two workers of one slot. Containers are "main". */
    public static Manifest of(Flavor flavor) {
        return parse("""
                apiVersion: kubeflow.org/v2beta1
                kind: MPIJob
                metadata: {name: job}
                spec:
                  mpiImplementation: %s
                  mpiReplicaSpecs:
                    Launcher: {replicas: 1, template: {spec: {containers: [{name: main}]}}}
                    Worker: {replicas: 2, template: {spec: {containers: [{name: main}]}}}
                """.formatted(flavor.implementation()))
                .image(flavor.image())
                .containers("securityContext: {runAsUser: 1000}")
                .probe();
    }

    /** The same as it is written for Kubeflow's operator: an image with ssh, and workers that run sshd. */
    public static Manifest withSshd(Flavor flavor) {
        return of(flavor)
                .image(flavor.sshImage())
                .spec("sshAuthMountPath: /home/mpiuser/.ssh")
                .worker("command: [/usr/sbin/sshd, -De, -f, /home/mpiuser/.sshd_config]");
    }

    /** A job that holds a share in a name server, and runs nothing. */
    public static Manifest sharingOnly(String nameService) {
        return of(Flavor.MPICH).workers(0).unschedulable().spec("nameService: " + nameService);
    }

    public static Manifest parse(String yaml) {
        return new Manifest(map(yaml));
    }

    public String name() {
        return json.at("/metadata/name").asText();
    }

    public Manifest name(String name) {
        json.withObject("/metadata").put("name", name);
        return this;
    }

    public Manifest workers(int count) {
        return merge(WORKER, "replicas: " + count);
    }

    public Manifest slots(int count) {
        return spec("slotsPerWorker: " + count);
    }

    public Manifest noRetries() {
        return spec("runPolicy: {backoffLimit: 0}");
    }

    public Manifest image(String image) {
        return containers("image: '" + image + "'");
    }

    /** The launcher runs the probe on every slot. */
    public Manifest probe(String... arguments) {
        command("mpirun", "/usr/local/bin/probe");
        List.of(arguments).forEach(launcherCommand()::add);
        return this;
    }

    public Manifest command(String... words) {
        List.of(words).forEach(launcherCommand().removeAll()::add);
        return this;
    }

    /** The launcher runs a shell script. */
    public Manifest script(String script) {
        return command("sh", "-c", script);
    }

    public Manifest onNodes(String launcher, String workers) {
        String selector = "nodeSelector: {kubernetes.io/hostname: %s}";
        return launcherPod(selector.formatted(launcher)).workerPod(selector.formatted(workers));
    }

    /** The job's objects are made, but no node takes its pods. */
    public Manifest unschedulable() {
        return onNodes("nowhere", "nowhere");
    }

    /** Places the workers evenly on the nodes. */
    public Manifest spread() {
        return workerPod("""
                topologySpreadConstraints:
                  - maxSkew: 1
                    topologyKey: kubernetes.io/hostname
                    whenUnsatisfiable: DoNotSchedule
                    labelSelector:
                      matchLabels: {training.kubeflow.org/job-role: worker}
                    matchLabelKeys: [training.kubeflow.org/job-name]
                """);
    }

    /** Fit for the restricted Pod Security level, with a uid that the image does not know and a read-only root. */
    public Manifest restricted() {
        return containers("""
                securityContext:
                  runAsUser: 123456
                  runAsNonRoot: true
                  readOnlyRootFilesystem: true
                  allowPrivilegeEscalation: false
                  capabilities: {drop: [ALL]}
                  seccompProfile: {type: RuntimeDefault}
                """);
    }

    public Manifest spec(String yaml) {
        return merge("/spec", yaml);
    }

    /** Merges into the launcher's first container. */
    public Manifest launcher(String yaml) {
        return merge(LAUNCHER + CONTAINER, yaml);
    }

    /** Merges into the workers' first container. */
    public Manifest worker(String yaml) {
        return merge(WORKER + CONTAINER, yaml);
    }

    /** Merges into both. */
    public Manifest containers(String yaml) {
        return launcher(yaml).worker(yaml);
    }

    public Manifest launcherPod(String yaml) {
        return merge(LAUNCHER + POD, yaml);
    }

    public Manifest workerPod(String yaml) {
        return merge(WORKER + POD, yaml);
    }

    /** Merges at a JSON pointer, such as /metadata or /spec/mpiReplicaSpecs/Worker/template/spec/containers/1. */
    public Manifest merge(String pointer, String yaml) {
        merge(json.withObject(pointer), map(yaml));
        return this;
    }

    private static void merge(ObjectNode into, JsonNode from) {
        from.forEachEntry((field, value) -> {
            if (value.isNull()) {
                into.remove(field);
            } else if (value.isObject() && into.get(field) instanceof ObjectNode existing) {
                merge(existing, value);
            } else {
                into.set(field, value);
            }
        });
    }

    public String yaml() {
        return YAML.asYaml(json);
    }

    GenericKubernetesResource resource() {
        return YAML.convertValue(json, GenericKubernetesResource.class);
    }

    static ObjectNode map(String yaml) {
        // The marker keeps YAML that starts with a brace from being taken for JSON.
        return YAML.unmarshal("---\n" + yaml, ObjectNode.class);
    }

    private ArrayNode launcherCommand() {
        return json.withArray(LAUNCHER + CONTAINER + "/command");
    }
}
