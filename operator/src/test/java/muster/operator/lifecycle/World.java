package muster.operator.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import muster.api.ConditionType;
import muster.api.JobCondition;
import muster.api.MPIJob;
import muster.api.MPIJobStatus;
import muster.api.Names;
import muster.diagnosis.LogReader;
import muster.diagnosis.rollcall.LaunchRecord;
import muster.operator.Jobs;
import muster.operator.Pods;
import muster.operator.facts.BatchJob;
import muster.operator.facts.Marks;
import muster.operator.facts.Part;
import muster.operator.facts.Pod;
import muster.operator.facts.PodReader;
import muster.operator.facts.Rejection;
import muster.operator.facts.Snapshot;
import muster.operator.facts.Stored;
import muster.operator.settings.Settings;

/** A cluster in memory for one job, with a cache that lags until told to catch up, and an operator that can stop. */
final class World {
    final Map<String, ObjectNode> pods = new TreeMap<>();
    final Map<Part, Stored> parts = new EnumMap<>(Part.class);
    /** Every pod that was ever created, as "name#attempt". */
    final List<String> births = new ArrayList<>();

    final List<Action> actions = new ArrayList<>();

    MPIJob job;
    Settings settings = Jobs.DEFAULTS;
    MPIJobStatus status = MPIJobStatus.NONE;
    Instant now = Instant.parse("2030-01-01T00:00:00Z");
    LaunchRecord launch = LaunchRecord.NONE;
    String log = "";
    BatchJob batchJob;
    Rejection rejection;

    private final Map<String, Change> cache = new TreeMap<>();
    private final Deque<Change> changes = new ArrayDeque<>();
    private final Map<String, Optional<Pod>> gone = new HashMap<>();
    private int version;
    private int surveyed;

    private record Change(int version, Pod pod, boolean removal) {}

    World(String spec) {
        job = Jobs.job(spec);
    }

    void edit(String spec) {
        long generation = job.getMetadata().getGeneration();
        job = Jobs.job(spec);
        job.getMetadata().setGeneration(generation + 1);
    }

    Pod pod(String name) {
        return PodReader.read(pods.get(name));
    }

    void change(String name, Consumer<ObjectNode> change) {
        change.accept(pods.get(name));
        changes.add(new Change(++version, pod(name), false));
    }

    void remove(String name) {
        changes.add(new Change(++version, pod(name), true));
        pods.remove(name);
    }

    /** The cache learns of one change. The operator's own writes are in it already, and are not undone. */
    boolean hearOne() {
        Change change = changes.poll();
        Change known = change == null ? null : cache.get(change.pod().name());
        if (change != null && (known == null || known.version() < change.version())) {
            cache.put(change.pod().name(), change);
            if (change.removal()) {
                gone.put(change.pod().name(), Optional.of(change.pod()));
            }
        }
        return change != null;
    }

    void restartOperator() {
        changes.clear();
        cache.clear();
        gone.clear();
        surveyed = 0;
        pods.keySet().forEach(this::readBack);
    }

    /** One round, of which only so many steps are done: first the status, then each action. */
    Plan reconcile(int steps) {
        int attempt = status.attempt() == null ? 0 : status.attempt().number();
        gone.values()
                .removeIf(last ->
                        last.filter(pod -> pod.attemptOf(job) != attempt).isPresent());
        var seen = new LaunchRecord(
                launch.runs(),
                launch.runCount(),
                launch.outage(),
                launch.stall(),
                launch.flood(),
                false,
                attempt > 0 && surveyed == attempt ? LogReader.explain(log) : null);
        var cached = cache.values().stream()
                .filter(change -> !change.removal())
                .map(Change::pod)
                .collect(Collectors.partitioningBy(this::isNameServer));
        Pod nameServer = cached.get(true).stream().findAny().orElse(null);
        if (nameServer == null) {
            parts.remove(Part.NAME_SERVER);
        }
        Plan plan = Lifecycle.decide(
                new Snapshot(
                        job,
                        status,
                        cached.get(false),
                        Map.copyOf(gone),
                        Map.copyOf(parts),
                        nameServer,
                        rejection,
                        Map.of(),
                        seen,
                        batchJob,
                        node -> Optional.of("b")),
                settings,
                now);
        if (steps > 0) {
            status = Jobs.JSON.convertValue(Jobs.JSON.convertValue(plan.status(), JsonNode.class), MPIJobStatus.class);
            assertThat(status).as("the status as it is read back").isEqualTo(plan.status());
            plan.actions().stream().limit(steps - 1).forEach(this::perform);
            if (plan.launch() == null) {
                gone.clear();
            }
        }
        return plan;
    }

    /** Lets the cache catch up and the operator work, until it has nothing new to do. */
    World settle() {
        for (int round = 0; round < 40; round++) {
            MPIJobStatus before = status;
            int done = version + surveyed;
            while (!changes.isEmpty()) {
                hearOne();
            }
            Plan plan = reconcile(Integer.MAX_VALUE);
            if (status.equals(before)
                    && done == version + surveyed
                    && plan.actions().stream().noneMatch(Action.Confirm.class::isInstance)) {
                return this;
            }
        }
        throw new AssertionError("the operator does not come to rest: " + status);
    }

    World after(long seconds) {
        now = now.plusSeconds(seconds);
        return settle();
    }

    World runAll() {
        settle();
        for (String name : pods.keySet()) {
            if (pod(name).health().phase().equals("Pending") && !pod(name).deleted()) {
                change(name, pod -> Pods.run(pod, name.endsWith("1") ? "node2" : "node1", now));
            }
        }
        return after(1);
    }

    World exit(String name, int code) {
        change(name, pod -> Pods.exit(pod, code, code == 0 ? "Completed" : "Error", now));
        return settle();
    }

    /** The kubelets finish each deletion, until the operator asks for no more. */
    World finishDeletions() {
        for (var leaving = deleted(); !leaving.isEmpty(); leaving = settle().deleted()) {
            leaving.forEach(this::remove);
        }
        return this;
    }

    List<String> deleted() {
        return pods.keySet().stream().filter(name -> pod(name).deleted()).toList();
    }

    JobCondition condition(ConditionType type) {
        return status.condition(type).orElseThrow();
    }

    private void perform(Action action) {
        actions.add(action);
        switch (action) {
            case Action.WritePart(var blueprint, var part) -> {
                parts.put(part, new Stored(blueprint.revision(part), now));
                if (part == Part.NAME_SERVER) {
                    create(blueprint.build(part));
                }
            }
            case Action.DeletePart deletion -> parts.remove(deletion.part());
            case Action.CreatePods(var blueprint, var launcher, var workers) -> {
                if (launcher) {
                    create(blueprint.launcher());
                }
                workers.stream().map(blueprint.workerBuilder()::apply).forEach(this::create);
            }
            case Action.DeletePod(var doomed, var force)
            when exists(doomed) -> {
                change(doomed.name(), pod -> Pods.delete(pod, now));
                if (force) {
                    remove(doomed.name());
                }
            }
            default -> performLesser(action);
        }
    }

    private void performLesser(Action action) {
        switch (action) {
            case Action.HaltPod(var halted)
            when exists(halted) ->
                change(halted.name(), pod -> pod.withObjectProperty("spec").put("activeDeadlineSeconds", 1));
            case Action.Refresh(var launcher, var revision)
            when exists(launcher) ->
                change(
                        launcher.name(),
                        pod -> pod.withObject("/metadata/annotations").put(Marks.REVISION, revision));
            case Action.Confirm(var name) when pods.containsKey(name) -> readBack(name);
            case Action.Confirm(var name) -> gone.putIfAbsent(name, Optional.empty());
            case Action.Survey _ -> surveyed = status.attempt().number();
            case Action.DeleteBatchJob _ -> batchJob = null;
            default -> {}
        }
    }

    void create(ObjectNode pod) {
        String name = pod.at("/metadata/name").asText();
        gone.remove(name);
        if (pods.putIfAbsent(name, Pods.created(pod, "pod" + ++version, now)) == null) {
            births.add(name + "#" + pod(name).attemptOf(job));
        }
        readBack(name);
    }

    private void readBack(String name) {
        cache.put(name, new Change(version, pod(name), false));
    }

    private boolean isNameServer(Pod pod) {
        String nameService = job.getSpec().nameService();
        return nameService != null && pod.name().equals(Names.nameServer(nameService));
    }

    private boolean exists(Pod pod) {
        return pods.containsKey(pod.name()) && pod(pod.name()).uid().equals(pod.uid());
    }
}
