package muster.operator.lifecycle;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import muster.diagnosis.Reason;
import muster.diagnosis.Retry;
import muster.diagnosis.SafeText;
import muster.diagnosis.rollcall.Fault;
import muster.operator.facts.Container;
import muster.operator.facts.Pod;

/**
 * A pod that the attempt has lost.
 *
 * @param at when; the epoch if that is not known
 */
record Casualty(Fault fault, Instant at) {
    private static final Set<String> CANNOT_RUN = Set.of("StartError", "ContainerCannotRun");

    /** A pod that has gone without having been seen to go. */
    static Casualty vanished(String pod) {
        return new Casualty(Fault.of(Reason.PodDeleted, "A pod was deleted", pod), Instant.EPOCH);
    }

    /** Whether the cluster has taken the pod away, or is doing so. */
    static Optional<Casualty> disruption(Pod pod) {
        Pod.Health health = pod.health();
        Pod.Deletion deletion = pod.deletion();
        boolean failed = health.phase().equals("Failed");
        // The mark alone is not enough: the eviction that it announces may yet be refused.
        if (health.disruptedAt() != null
                && (deletion != null || failed || pod.main().ended())) {
            return of(disruptionReason(pod), pod, health.disruption().text(), health.disruptedAt());
        }
        if (deletion != null) {
            return of(pod.lost() ? Reason.NodeLost : Reason.PodDeleted, pod, "", deletion.requested());
        }
        // The kubelet gives a reason for the whole pod only when it has stopped or refused the pod itself.
        String reason = health.note().reason();
        if (failed && !reason.isEmpty()) {
            Reason cause = switch (reason) {
                case "Preempting" -> Reason.PodPreempted;
                case "DeadlineExceeded" -> Reason.ContainerFailed;
                default -> Reason.PodEvicted;
            };
            return of(cause, pod, health.note().text(), Instant.EPOCH);
        }
        return Optional.empty();
    }

    static Optional<Casualty> lostNode(Pod pod) {
        return Optional.ofNullable(pod.health().lostSince()).flatMap(since -> of(Reason.NodeLost, pod, "", since));
    }

    /** Whether a container without which the pod is no use has failed for good. */
    static Optional<Casualty> failure(Pod pod) {
        if (pod.main().failed() && !pod.mayRestart()) {
            return Optional.of(of(pod, pod.main()));
        }
        return pod.health().phase().equals("Failed") && !pod.main().ended()
                ? Optional.of(pod.containers()
                        .filter(Container::failed)
                        .findFirst()
                        .map(container -> of(pod, container))
                        .orElseGet(() -> new Casualty(
                                Fault.of(Reason.ContainerFailed, "A pod failed", pod.name()), Instant.EPOCH)))
                : Optional.empty();
    }

    static Casualty of(Pod pod, Container container) {
        String name = (container.init() ? "Init container " : "Container ") + container.name();
        Fault fault;
        if (container.note().reason().equals("OOMKilled")) {
            fault = Fault.of(Reason.OutOfMemory, name + " ran out of memory and was killed (OOM)", pod.name());
        } else if (cannotRun(container)) {
            String why = SafeText.evidence(container.note().text(), 400);
            fault = Fault.of(Reason.ContainerCannotRun, name + " could not be started: " + why, pod.name());
        } else {
            fault = Fault.of(Reason.ContainerFailed, name + " exited with code " + container.exitCode(), pod.name());
        }
        return new Casualty(fault, container.since());
    }

    /** The runtime reports its own passing troubles under the same reason; those do not quote the command. */
    private static boolean cannotRun(Container container) {
        return CANNOT_RUN.contains(container.note().reason())
                && container.note().message().contains("exec: ");
    }

    /** Whether the runtime, and not the program, decided how the container ended. */
    static boolean endedByRuntime(Container container) {
        return container.failed()
                && (CANNOT_RUN.contains(container.note().reason())
                        || container.note().reason().equals("OOMKilled"));
    }

    private static Reason disruptionReason(Pod pod) {
        return switch (pod.health().disruption().reason()) {
            case "PreemptionByScheduler" -> Reason.PodPreempted;
            case "DeletionByPodGC" -> Reason.NodeLost;
            case "DeletionByTaintManager" -> pod.lost() ? Reason.NodeLost : Reason.PodEvicted;
            default -> pod.health().note().reason().equals("Preempting") ? Reason.PodPreempted : Reason.PodEvicted;
        };
    }

    private static Optional<Casualty> of(Reason reason, Pod pod, String why, Instant at) {
        String meaning = reason.meaning().replaceFirst("\\.$", "");
        return Optional.of(
                new Casualty(Fault.of(reason, why.isEmpty() ? meaning : meaning + ": " + why, pod.name()), at));
    }

    /** The first of these, for all the pods that went the same way. */
    static Optional<Fault> first(List<Casualty> casualties) {
        return casualties.stream()
                .min(Comparator.comparing((Casualty c) -> c.fault.reason().retry() != Retry.DISRUPTION)
                        .thenComparing(Casualty::at))
                .map(first -> first.fault.at(casualties.stream()
                        .filter(other -> other.fault.reason() == first.fault.reason())
                        .flatMap(other -> other.fault.pods().stream())
                        .toList()));
    }
}
