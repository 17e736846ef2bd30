package muster.e2e.cluster;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import muster.api.ConditionType;
import muster.api.Diagnosis;
import muster.api.JobCondition;
import muster.api.MPIJob;
import muster.api.MPIJobStatus;
import muster.api.Names;
import muster.diagnosis.Reason;
import org.awaitility.core.ConditionTimeoutException;

/** An MPIJob on the cluster. Every wait fails as soon as the job has finished without what it waits for. */
public record Job(Space space, String name, Duration patience) {
    private static final int PODS_NAMED = 8;
    private static final Pattern STARTED = Pattern.compile("started (\\d{13}) (\\S+)");

    /** A process of the probe: when it started, and on which host. */
    public record Rank(Instant started, String host) {}

    /** The same job, with another limit on waits. */
    public Job within(Duration limit) {
        return new Job(space, name, limit);
    }

    public Resource<MPIJob> resource() {
        return space.client().resources(MPIJob.class).withName(name);
    }

    public MPIJobStatus status() {
        return MPIJobStatus.of(resource().require());
    }

    public MPIJobStatus await(String what, Predicate<MPIJobStatus> test) {
        MPIJobStatus status = until(what, this::status, test.or(MPIJobStatus::finished));
        if (!test.test(status)) {
            throw new AssertionError(waitedInVain(what, status));
        }
        return status;
    }

    /** Waits until the condition is True. */
    public JobCondition await(ConditionType type) {
        return await(type.name(), status -> status.holds(type)).condition(type).orElseThrow();
    }

    /** Waits until the condition gives this reason, whether it is True or False. */
    public JobCondition await(ConditionType type, Reason reason) {
        return await(
                        type + " with reason " + reason,
                        status -> status.condition(type)
                                .filter(condition -> reason.name().equals(condition.reason()))
                                .isPresent())
                .condition(type)
                .orElseThrow();
    }

    public Job awaitSucceeded() {
        await(ConditionType.Succeeded);
        return this;
    }

    public Diagnosis awaitFailed() {
        MPIJobStatus status = await("Failed", seen -> seen.holds(ConditionType.Failed));
        return requireNonNull(status.diagnosis(), "the job failed with no diagnosis");
    }

    /** Waits for a diagnosis, which a job that waits or succeeds can have too. */
    public Diagnosis awaitDiagnosis(Reason reason) {
        MPIJobStatus status = await(
                "the diagnosis " + reason,
                seen -> seen.diagnosis() != null && seen.diagnosis().reason().equals(reason.name()));
        return requireNonNull(status.diagnosis());
    }

    /** Waits until the launcher's log contains the text, and returns the log. */
    public String awaitLog(String text) {
        return awaitOutput("'" + text + "' in the log", this::log, log -> log.contains(text));
    }

    /** Waits until this many processes of the probe have started. */
    public List<Rank> awaitRanks(int count) {
        return awaitOutput(count + " ranks", this::ranks, ranks -> ranks.size() >= count);
    }

    private <T> T awaitOutput(String what, Callable<T> source, Predicate<T> test) {
        return until(
                what,
                () -> {
                    // Read first: once it says finished, the output that follows is complete.
                    MPIJobStatus status = status();
                    T output = source.call();
                    if (status.finished() && !test.test(output)) {
                        throw new AssertionError(waitedInVain(what, status));
                    }
                    return output;
                },
                test);
    }

    private <T> T until(String what, Callable<T> source, Predicate<T> test) {
        try {
            return Await.that(name + ": " + what).atMost(patience).until(source, test);
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(waitedInVain(what, status()), e);
        }
    }

    /** One line, since a build's summary shows no more of a failure. */
    private String waitedInVain(String what, MPIJobStatus status) {
        var pods = pods().stream()
                .limit(PODS_NAMED)
                .map(pod -> pod.getMetadata().getName() + " " + pod.getStatus().getPhase())
                .toList();
        return "Waited for %s, but %s is %s with pods %s: %s"
                .formatted(what, name, status.state(), pods, status.diagnosis());
    }

    /** The log of the launcher's first container. */
    public String log() {
        String container =
                launcher().require().getSpec().getContainers().getFirst().getName();
        return launcher().inContainer(container).withReadyWaitTimeout(0).getLog();
    }

    public List<Rank> ranks() {
        return STARTED.matcher(log())
                .results()
                .map(line -> new Rank(Instant.ofEpochMilli(Long.parseLong(line.group(1))), line.group(2)))
                .toList();
    }

    /** The host of each rank. */
    public List<String> hosts() {
        return ranks().stream().map(Rank::host).sorted().toList();
    }

    public PodResource launcher() {
        return space.client().pods().withName(Names.launcher(name));
    }

    public PodResource worker(int index) {
        return space.client().pods().withName(Names.worker(name, index));
    }

    public List<Pod> pods() {
        return space.client().pods().withLabel(Names.JOB_LABEL, name).list().getItems();
    }

    /** A shell script to run in a pod's first container. */
    public Command exec(PodResource pod, String script) {
        return space.kubectl("exec", "--quiet", pod.require().getMetadata().getName(), "--", "sh", "-c", script);
    }

    public List<Event> events() {
        return space.client()
                .v1()
                .events()
                .withField("involvedObject.kind", "MPIJob")
                .withField("involvedObject.name", name)
                .list()
                .getItems();
    }

    /** Sends a merge patch, written as YAML: "spec: {runPolicy: {suspend: true}}". */
    public void patch(String yaml) {
        resource()
                .patch(PatchContext.of(PatchType.JSON_MERGE), Manifest.map(yaml).toString());
    }
}
