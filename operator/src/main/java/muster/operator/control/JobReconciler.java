package muster.operator.control;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import muster.api.Attempt;
import muster.api.ConditionType;
import muster.api.MPIJob;
import muster.api.MPIJobStatus;
import muster.operator.cluster.Api;
import muster.operator.cluster.ClusterPods;
import muster.operator.cluster.Reply;
import muster.operator.cluster.StartEvents;
import muster.operator.cluster.Watched;
import muster.operator.facts.Part;
import muster.operator.facts.Snapshot;
import muster.operator.launch.Launches;
import muster.operator.launch.Loop;
import muster.operator.lifecycle.Lifecycle;
import muster.operator.lifecycle.Plan;
import muster.operator.manifest.Gang;
import muster.operator.manifest.Json;
import muster.operator.monitoring.Meters;
import muster.operator.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Observes a job, decides, and acts. */
public final class JobReconciler implements Reconciler<MPIJob>, AutoCloseable {
    private static final Duration AT_ONCE = Duration.ofMillis(1);
    /** Each stop of the SDK's timer is in whole milliseconds from now, and has to fit in a long. */
    private static final Duration FARTHEST = Duration.ofDays(1);

    private final KubernetesClient client;
    private final Settings settings;
    private final Meters meters;
    private final Api api;
    private final Loop loop = new Loop("launch");
    private final Loop chores = new Loop("chores");
    private final Map<ResourceID, Memory> memories = new ConcurrentHashMap<>();
    private final Rush rush = new Rush();
    private @Nullable Wiring wiring;

    /** All that needs the informers, which the SDK makes when the reconciler is registered. */
    private record Wiring(
            IndexerResourceCache<MPIJob> jobs,
            Wakeups wakeups,
            Launches launches,
            StartEvents starts,
            Observer observer,
            Actor actor,
            Announcer announcer) {}

    public JobReconciler(KubernetesClient client, Settings settings, Meters meters) {
        this.client = client;
        this.settings = settings;
        this.meters = meters;
        api = new Api(client);
    }

    @Override
    public List<EventSource<?, MPIJob>> prepareEventSources(EventSourceContext<MPIJob> context) {
        var jobs = context.getPrimaryCache();
        var caches = new Caches(context, this::objectChanged);
        var wakeups = new Wakeups(loop, job -> Duration.ofMillis(Math.min(1500, 100L + 4L * workers(jobs.get(job)))));
        var launches = new Launches(loop, new ClusterPods(client, meters, caches::pod), wakeups::wake);
        wiring = new Wiring(
                jobs,
                wakeups,
                launches,
                new StartEvents(client, chores, launches),
                new Observer(api, caches, launches),
                new Actor(api, caches, launches, settings),
                new Announcer(api, loop, meters));
        return List.of(caches.pods, caches.services, caches.configs, wakeups);
    }

    /** The jobs that Muster runs. */
    public Stream<MPIJob> jobs() {
        return wiring().jobs().list().filter(Lifecycle::manages);
    }

    @Override
    public UpdateControl<MPIJob> reconcile(MPIJob given, Context<MPIJob> context) {
        ResourceID id = ResourceID.fromResource(given);
        MPIJob job = wiring().jobs().get(id).filter(Lifecycle::manages).orElse(null);
        if (context.isPrimaryResourceDeleted()) {
            wiring().wakeups().wakeSuccessor(id, wiring().jobs()::get);
        }
        if (job == null) {
            memories.remove(id);
            wiring().launches().stop(id);
            return UpdateControl.noUpdate();
        }
        String uid = job.getMetadata().getUid();
        Memory memory = memories.compute(id, (key, old) -> old != null && old.uid.equals(uid) ? old : new Memory(uid));
        Instant now = Instant.now();
        return round(job, memory, context, now)
                .map(at -> Collections.min(List.of(
                        FARTHEST,
                        Collections.max(List.of(
                                AT_ONCE, Duration.between(Instant.now(), at).plus(AT_ONCE))))))
                .map(UpdateControl.<MPIJob>noUpdate()::rescheduleAfter)
                .orElseGet(UpdateControl::noUpdate);
    }

    /** Returns when the job needs another round, if nothing happens before. */
    private Optional<Instant> round(MPIJob job, Memory memory, Context<MPIJob> context, Instant now) {
        MPIJobStatus stored = MPIJobStatus.of(job);
        Snapshot snapshot = wiring().observer().observe(job, memory);
        Plan plan = Lifecycle.decide(snapshot, settings, now);
        // A new job's pods come before its first status: their tokens show whose they are, should the operator stop.
        boolean mayWait = stored.conditions().isEmpty() && plan.launch() != null && plan.onlyCreates();
        boolean arrives = mayWait && snapshot.status().conditions().isEmpty();
        boolean rushed = mayWait && rush.holdsUp(memory.uid, memory.firstSeen, now);
        if (arrives) {
            rush.arrived(memory.uid, now);
        }
        if (arrives || rushed) {
            memory.pace.hold(stored, plan.status(), now);
            serve(job, plan, memory);
            wiring().actor().act(rushed ? plan.without(Part.SERVICE) : plan, snapshot, memory);
            return Optional.of(rushed ? now.plus(Rush.PAUSE) : now);
        }
        Optional<Instant> writeAt = memory.pace.due(stored, plan.status(), now);
        if (writeAt.filter(at -> !at.isAfter(now)).isPresent()) {
            if (!write(job, plan.status(), context)) {
                return Optional.of(now.plusSeconds(1));
            }
            memory.pace.written(now);
            writeAt = Optional.empty();
        }
        serve(job, plan, memory);
        return wiring().actor().act(plan, snapshot, memory)
                ? Optional.of(now)
                : Stream.concat(writeAt.stream(), Stream.ofNullable(plan.wakeAt()))
                        .min(Comparator.naturalOrder());
    }

    /** The write names the version that was decided on, so nothing is done on the strength of a stale job. */
    private boolean write(MPIJob job, MPIJobStatus status, Context<MPIJob> context) {
        ObjectMeta metadata = job.getMetadata();
        ObjectNode body = Json.object(
                "apiVersion", job.getApiVersion(),
                "kind", job.getKind(),
                "metadata",
                        Json.object(
                                "name",
                                metadata.getName(),
                                "uid",
                                metadata.getUid(),
                                "resourceVersion",
                                metadata.getResourceVersion()),
                "status", api.convert(status, JsonNode.class));
        Reply reply = api.replace(Api.path(job) + "/status", body).join().tolerated();
        if (reply.ok()) {
            context.eventSourceRetriever()
                    .getControllerEventSource()
                    .handleRecentResourceUpdate(
                            ResourceID.fromResource(job), api.convert(reply.body(), MPIJob.class), job);
            wiring().announcer().announce(job, MPIJobStatus.of(job), status);
        }
        return reply.ok();
    }

    private void serve(MPIJob job, Plan plan, Memory memory) {
        Gang gang = plan.launch();
        Attempt attempt = plan.status().attempt();
        if (gang == null || attempt == null) {
            memory.gone.clear();
            wiring().launches().stop(ResourceID.fromResource(job));
            return;
        }
        wiring().launches().serve(gang, !attempt.launcherCreated());
        if (gang.exec() && !plan.status().holds(ConditionType.Running)) {
            wiring().starts().want(gang.namespace());
        }
    }

    private void objectChanged(Watched object, boolean gone) {
        if (object instanceof Watched.PodEntry entry) {
            Memory memory = memories.get(object.job());
            if (gone && memory != null && object.owner().uid().equals(memory.uid)) {
                memory.gone.put(entry.pod().name(), Optional.of(entry.pod()));
            }
            wiring().launches().podChanged(object.job(), entry.pod().name());
        }
        object.concerns().forEach(job -> wiring().wakeups().wake(job, false));
    }

    private static int workers(Optional<MPIJob> job) {
        return job.map(MPIJobStatus::of)
                .map(MPIJobStatus::attempt)
                .map(Attempt::workersCreated)
                .orElse(0);
    }

    private Wiring wiring() {
        return requireNonNull(wiring);
    }

    @Override
    public void close() {
        loop.close();
        chores.close();
    }
}
