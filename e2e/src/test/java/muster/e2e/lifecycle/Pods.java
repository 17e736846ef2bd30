package muster.e2e.lifecycle;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import muster.api.Names;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Job;

/** Readings of pods. */
final class Pods {
    private Pods() {}

    static String name(Pod pod) {
        return pod.getMetadata().getName();
    }

    static List<String> names(Job job) {
        return job.pods().stream().map(Pods::name).toList();
    }

    static List<String> uids(Job job) {
        return job.pods().stream().map(pod -> pod.getMetadata().getUid()).toList();
    }

    /** 0 for a pod that Muster did not create. */
    static int attempt(Pod pod) {
        return Integer.parseInt(pod.getMetadata().getLabels().getOrDefault(Names.ATTEMPT_LABEL, "0"));
    }

    static boolean ended(Pod pod) {
        return List.of("Succeeded", "Failed").contains(pod.getStatus().getPhase());
    }

    static Container main(Pod pod) {
        return pod.getSpec().getContainers().getFirst();
    }

    /** The first container's variables; one with no literal value reads as empty. */
    static Map<String, String> environment(Pod pod) {
        return main(pod).getEnv().stream()
                .collect(toMap(EnvVar::getName, variable -> Objects.toString(variable.getValue(), "")));
    }

    /** Waits until the job's pods are exactly these. */
    static void await(Job job, String... names) {
        Await.that("the job's pods").untilAsserted(() -> assertThat(names(job)).containsExactlyInAnyOrder(names));
    }
}
