package muster.e2e.scale;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.regex.Pattern;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Space;

/**
 * The leader's process. Its image has no shell, and a deleted pod always gets a SIGTERM first, so it is reached from a
 * pod that shares its node's process ids, where it is found by its container's id.
 */
record OperatorProcess(Space space, Pod pod, int pid) {
    static OperatorProcess leader(Space space) {
        Pod leader = space.cluster().operator().leader();
        String node = leader.getSpec().getNodeName();
        space.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: %s}
                spec:
                  nodeName: %1$s
                  hostPID: true
                  terminationGracePeriodSeconds: 1
                  containers: [{name: main, image: '%s', command: [sleep, '86400']}]
                """.formatted(node, Flavor.MPICH.image()));
        Await.value("a shell on " + node, space.client().pods().withName(node)::require, Readiness::isPodReady);
        String id = container(leader).getContainerID().replaceFirst(".*//", "");
        String file = onNode(space, leader, "grep -ls " + id + " /proc/[0-9]*/cgroup | head -n 1");
        return new OperatorProcess(space, leader, Integer.parseInt(file.replaceAll("\\D", "")));
    }

    void signal(String name) {
        onNode(space, pod, "kill -" + name + " " + pid);
    }

    /** Kills it, and waits until the kubelet has seen that. Twice in one pod, and the kubelet backs off. */
    void crash() {
        signal("KILL");
        Await.until("the operator's container to start again", this::restarted);
    }

    boolean restarted() {
        Pod now = space.cluster().client().resource(pod).require();
        return container(now).getRestartCount() > container(pod).getRestartCount();
    }

    double residentMebibytes() {
        return status("VmRSS") / 1024.0;
    }

    double peakMebibytes() {
        return status("VmHWM") / 1024.0;
    }

    long threads() {
        return status("Threads");
    }

    /** Its open TCP connections. */
    long sockets() {
        return read("net/tcp*").lines().filter(line -> line.contains(" 01 ")).count();
    }

    double processorSeconds() {
        String[] fields = read("stat").split(" ", -1);
        return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) / 100.0;
    }

    private long status(String field) {
        return Pattern.compile(field + ":\\s+(\\d+)")
                .matcher(read("status"))
                .results()
                .mapToLong(line -> Long.parseLong(line.group(1)))
                .findFirst()
                .orElseThrow();
    }

    private String read(String file) {
        return onNode(space, pod, "cat /proc/" + pid + "/" + file);
    }

    private static String onNode(Space space, Pod operator, String script) {
        return space.kubectl("exec", operator.getSpec().getNodeName(), "--", "sh", "-c", script)
                .output();
    }

    private static ContainerStatus container(Pod pod) {
        return pod.getStatus().getContainerStatuses().getFirst();
    }
}
