package muster.operator.control;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import muster.api.Attempt;
import muster.api.MPIJob;
import muster.diagnosis.Reason;
import muster.diagnosis.rollcall.Fault;
import muster.operator.cluster.Api;
import muster.operator.facts.Pod;
import muster.operator.facts.Rejection;
import muster.operator.facts.Snapshot;
import muster.operator.launch.Launches;
import muster.operator.lifecycle.Action;
import muster.operator.lifecycle.Plan;
import muster.operator.manifest.Gang;
import muster.operator.manifest.InvalidTemplateException;
import muster.operator.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Carries out a plan's actions. */
final class Actor {
    private static final long MAX_RETRY_SECONDS = 15;
    /** A look at a pod's Events reads all of the namespace's. */
    private static final Duration MAX_INSPECTION_GAP = Duration.ofMinutes(2);

    private final Api api;
    private final Launches launches;
    private final Settings settings;
    private final PartWriter parts;
    private final PodWriter pods;

    Actor(Api api, Caches caches, Launches launches, Settings settings) {
        this.api = api;
        this.launches = launches;
        this.settings = settings;
        parts = new PartWriter(api, caches);
        pods = new PodWriter(api, caches);
    }

    /** Returns whether something was learnt that the job should be decided on again. */
    boolean act(Plan plan, Snapshot snapshot, Memory memory) {
        MPIJob job = snapshot.job();
        Attempt attempt = plan.status().attempt();
        pods.delete(job.getMetadata().getNamespace(), all(plan, Action.DeletePod.class));
        List<String> missing = all(plan, Action.Confirm.class).stream()
                .map(Action.Confirm::pod)
                .toList();
        pods.confirm(job, attempt == null ? 0 : attempt.number(), missing, memory);
        boolean learnt = create(plan, snapshot, memory) || missing.stream().anyMatch(memory.gone::containsKey);
        for (Action action : plan.actions()) {
            perform(action, job, attempt, memory);
        }
        return inspect(all(plan, Action.Inspect.class), job, memory) || learnt;
    }

    private boolean create(Plan plan, Snapshot snapshot, Memory memory) {
        var writes = all(plan, Action.WritePart.class);
        var creations = all(plan, Action.CreatePods.class);
        Rejection before = memory.rejection;
        if (writes.isEmpty() && creations.isEmpty()) {
            boolean moot = before != null
                    && (plan.launch() == null
                            || !before.retryAt().isAfter(Instant.now().minusSeconds(1)));
            memory.rejection = moot ? null : before;
            return moot;
        }
        try {
            parts.write(writes, snapshot, memory);
            creations.forEach(creation -> pods.create(creation, memory));
            memory.rejection = null;
        } catch (InvalidTemplateException e) {
            reject(
                    memory,
                    new Refused(false, Fault.of(Reason.InvalidJob, "A pod template is invalid: " + e.getMessage())));
        } catch (Refused e) {
            reject(memory, e);
        }
        return true;
    }

    private static void reject(Memory memory, Refused refused) {
        int tries = memory.rejection == null ? 0 : memory.rejection.tries() + 1;
        long millis = Math.min(refused.fault == null ? 2000 : MAX_RETRY_SECONDS * 1000, 250L << Math.min(tries, 8));
        memory.rejection = new Rejection(
                refused.launcher, refused.fault, tries, Instant.now().plusMillis(millis));
    }

    private void perform(Action action, MPIJob job, @Nullable Attempt attempt, Memory memory) {
        String namespace = job.getMetadata().getNamespace();
        switch (action) {
            case Action.DeletePart deletion -> parts.delete(deletion, memory);
            case Action.HaltPod(Pod pod) -> pods.halt(namespace, pod);
            case Action.Refresh(Pod launcher, String revision) -> pods.annotate(namespace, launcher, revision);
            case Action.HaltRanks(List<Pod> workers) -> {
                if (attempt != null && !memory.ranksHalted) {
                    memory.ranksHalted = true;
                    launches.haltRanks(new Gang(job, settings, attempt.number(), attempt.bootstrap()), workers);
                }
            }
            case Action.Abort(int pid, Fault fault) -> launches.abort(ResourceID.fromResource(job), pid, fault);
            case Action.Survey _ -> launches.survey(ResourceID.fromResource(job));
            case Action.DeleteBatchJob(String uid) ->
                api.delete(Observer.batchJobPath(job), uid, false).join().tolerated();
            case Action.DeleteJob _ ->
                api.delete(Api.path(job), memory.uid, false).join().tolerated();
            case Action.WritePart _, Action.CreatePods _, Action.DeletePod _, Action.Confirm _, Action.Inspect _ -> {
                // These are done in batches.
            }
        }
    }

    /** The longer a pod has been stuck, the less often it is looked at. */
    private boolean inspect(List<Action.Inspect> inspections, MPIJob job, Memory memory) {
        Instant now = Instant.now();
        if (inspections.isEmpty() || now.isBefore(memory.inspectAgainAt)) {
            return false;
        }
        var before = Map.copyOf(memory.warnings);
        memory.warnings.clear();
        for (Action.Inspect inspection : inspections) {
            Pod pod = inspection.pod();
            pods.complaint(job.getMetadata().getNamespace(), pod)
                    .ifPresent(note -> memory.warnings.put(pod.uid(), note));
            memory.inspectAgainAt = now.plus(Collections.min(
                    List.of(MAX_INSPECTION_GAP, Duration.between(pod.origin().created(), now))));
        }
        return !before.equals(memory.warnings);
    }

    private static <A extends Action> List<A> all(Plan plan, Class<A> type) {
        return plan.actions().stream().filter(type::isInstance).map(type::cast).toList();
    }
}
