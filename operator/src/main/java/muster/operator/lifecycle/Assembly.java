package muster.operator.lifecycle;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import muster.diagnosis.rollcall.RunRecord;
import muster.operator.facts.Note;
import muster.operator.facts.Part;
import muster.operator.facts.Pod;
import muster.operator.facts.Rejection;
import muster.operator.facts.Stored;
import muster.operator.manifest.Blueprint;
import muster.operator.manifest.Gang;

/** Makes the objects that an attempt lacks, and keeps them in step with the number of workers. */
final class Assembly {
    /** A large job gives up its thread after this many pods, so that it holds up no other. */
    private static final int BATCH = 128;

    private static final int FAILURES_TO_AVOID = 2;
    /** An elastic worker or a name server that fails as it starts is replaced no faster than this. */
    private static final Duration REPLACE_AFTER = Duration.ofSeconds(5);
    /** The kubelet's own copy of the ConfigMap has to catch up before it is asked to look. */
    private static final Duration KUBELET_LAG = Duration.ofMillis(300);

    /** From this many workers on, the Service waits for their addresses. The more there are, the more a wait saves. */
    private static final int MANY_WORKERS = 32;

    private static final Duration FOR_AN_ADDRESS = Duration.ofMillis(500);
    /** Kubeflow's entrypoint gives up on a name after 100 s. An mpirun that waits for workers is past that. */
    private static final Duration FOR_ALL_ADDRESSES = Duration.ofSeconds(90);

    private final Draft draft;
    private final Roster roster;
    private final Gang gang;
    private final Blueprint blueprint;

    private Assembly(Draft draft, Roster roster) {
        this.draft = draft;
        this.roster = roster;
        gang = draft.gang();
        blueprint = new Blueprint(
                gang,
                roster.wanted(gang).stream()
                        .filter(pod -> pod.main().running() && !pod.deleted() && !pod.lost())
                        .toList(),
                draft.snapshot.nameServer(),
                draft.retries.nodeFailures().entrySet().stream()
                        .filter(node -> node.getValue() >= FAILURES_TO_AVOID)
                        .map(Map.Entry::getKey)
                        .toList());
    }

    static void run(Draft draft, Roster roster) {
        var assembly = new Assembly(draft, roster);
        assembly.removeSurplus();
        Rejection rejection = draft.snapshot.rejection();
        if (rejection == null || draft.reached(rejection.retryAt())) {
            assembly.create();
        }
    }

    private void removeSurplus() {
        var surplus = new ArrayList<>(roster.workers().tailMap(gang.workers()).values());
        // Only an elastic job goes on without a worker, and so only there is one replaced.
        roster.wanted(gang).stream()
                .filter(worker ->
                        gang.elastic() ? spent(worker, Casualty.failure(worker).isPresent()) : worker.deleted())
                .forEach(surplus::add);
        roster.all().stream()
                .filter(pod -> pod.attemptOf(draft.job) < gang.attempt())
                .forEach(surplus::add);
        Stream.ofNullable(blueprint.nameServer())
                .filter(server -> spent(server, server.ended()))
                .forEach(surplus::add);
        surplus.forEach(pod -> Stopping.delete(draft, pod));
    }

    /** Whether the pod has to make way for another of its name. */
    private boolean spent(Pod pod, boolean failed) {
        Instant lost = pod.health().lostSince();
        return pod.deleted()
                || (lost != null && draft.reached(lost.plus(draft.settings.nodeLost())))
                || (failed && draft.reached(pod.origin().created().plus(REPLACE_AFTER)));
    }

    private void create() {
        boolean launcher = !draft.attempt().launcherCreated() && launcherMayStart();
        for (Part part : gang.parts()) {
            Stored stored = draft.snapshot.parts().get(part);
            if (stored == null ? part != Part.SERVICE || !serviceWaits() : outdated(part, stored, launcher)) {
                draft.add(new Action.WritePart(blueprint, part));
            } else if (stored != null && part == Part.CONFIG) {
                refresh(stored);
            }
        }
        var workers = IntStream.range(0, gang.workers())
                .filter(this::lacks)
                .limit(BATCH)
                .boxed()
                .toList();
        if (launcher || !workers.isEmpty()) {
            draft.add(new Action.CreatePods(blueprint, launcher, workers));
        }
    }

    /**
     * The cluster rewrites a Service's whole list of endpoints for each pod that gets an address. Idle workers need no names,
     * and a gang's are of no use until all resolve, so a large one's list is written once.
     */
    private boolean serviceWaits() {
        if (gang.workers() < MANY_WORKERS || !gang.exec() || gang.elastic() || gang.workerHasCommand()) {
            return false;
        }
        List<Pod> workers = roster.wanted(gang);
        Duration longest = Collections.min(List.of(FOR_ALL_ADDRESSES, FOR_AN_ADDRESS.multipliedBy(gang.workers())));
        return workers.stream().allMatch(pod -> pod.health().unscheduled().equals(Note.NONE))
                && workers.stream().filter(pod -> pod.place().address() != null).count() < gang.workers()
                && (!draft.reached(draft.attempt().timeline().started().plus(longest)) || mpirunAwaitsWorkers());
    }

    private boolean mpirunAwaitsWorkers() {
        return draft.snapshot.launch().latest().filter(RunRecord::awaitsWorkers).isPresent();
    }

    private boolean lacks(int index) {
        return !roster.workers().containsKey(index)
                && (index >= draft.attempt().workersCreated()
                        || (gang.elastic() && draft.snapshot.gone().containsKey(gang.worker(index))));
    }

    private boolean launcherMayStart() {
        Pod nameServer = blueprint.nameServer();
        if (gang.spec().nameService() != null && (nameServer == null || !nameServer.usable())) {
            return false;
        }
        return !gang.launcherAwaitsWorkers()
                || roster.wanted(gang).stream().filter(Pod::usable).count() == gang.workers();
    }

    private boolean outdated(Part part, Stored stored, boolean launcherIsNext) {
        String wanted = blueprint.revision(part);
        if (wanted.equals(stored.revision())) {
            return false;
        }
        if (part != Part.CONFIG
                || launcherIsNext
                || !stored.revision().startsWith(wanted.substring(0, wanted.indexOf('/') + 1))) {
            return true;
        }
        // Only discover_hosts.sh has changed. Few jobs read it, and each write goes to every node of the job.
        int seconds = gang.elastic() ? 1 : blueprint.workers().size() == gang.workers() ? 2 : 30;
        return draft.reached(stored.at().plusSeconds(seconds));
    }

    private void refresh(Stored config) {
        Pod launcher = roster.launcher();
        if (launcher != null
                && !launcher.deleted()
                && !launcher.origin().revision().equals(config.revision())
                && draft.reached(config.at().plus(KUBELET_LAG))) {
            draft.add(new Action.Refresh(launcher, config.revision()));
        }
    }
}
