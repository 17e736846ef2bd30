package muster.operator.control;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import muster.api.MPIJob;
import muster.api.MPIJobSpec;
import muster.api.MPIJobStatus;
import muster.api.Names;
import muster.operator.cluster.Api;
import muster.operator.cluster.Reply;
import muster.operator.cluster.Watched;
import muster.operator.cluster.Zones;
import muster.operator.facts.BatchJob;
import muster.operator.facts.Marks;
import muster.operator.facts.Owner;
import muster.operator.facts.Part;
import muster.operator.facts.Pod;
import muster.operator.facts.Snapshot;
import muster.operator.facts.Stored;
import muster.operator.launch.Launches;
import muster.operator.lifecycle.Takeover;
import muster.operator.manifest.Blueprint;
import org.jspecify.annotations.Nullable;

/** Gathers all that is known of a job. Only a job that Kubeflow's operator started costs a request. */
final class Observer {
    private static final Set<Part> WATCHED = Set.of(Part.SERVICE, Part.CONFIG, Part.NAME_SERVICE, Part.NAME_SERVER);
    private static final Stored UNCHANGING = new Stored(Blueprint.UNCHANGING, Instant.EPOCH);

    private final Api api;
    private final Caches caches;
    private final Launches launches;
    private final Zones zones;

    Observer(Api api, Caches caches, Launches launches) {
        this.api = api;
        this.caches = caches;
        this.launches = launches;
        zones = new Zones(api);
    }

    static String batchJobPath(MPIJob job) {
        return "/apis/batch/v1/namespaces/" + job.getMetadata().getNamespace() + "/jobs/"
                + Names.launcher(job.getMetadata().getName());
    }

    Snapshot observe(MPIJob job, Memory memory) {
        MPIJobStatus status = memory.pace.latest(MPIJobStatus.of(job));
        int attempt = status.attempt() == null ? 0 : status.attempt().number();
        List<Pod> pods = caches.pods.getSecondaryResources(job).stream()
                .map(Watched.PodEntry::pod)
                .toList();
        memory.gone
                .values()
                .removeIf(last ->
                        last.filter(pod -> pod.attemptOf(job) != attempt).isPresent());
        Pod nameServer = shared(caches.pods, job).map(Watched.PodEntry::pod).orElse(null);
        return new Snapshot(
                job,
                status,
                pods,
                Map.copyOf(memory.gone),
                parts(job, memory, nameServer),
                nameServer,
                memory.rejection,
                Map.copyOf(memory.warnings),
                launches.record(Marks.token(memory.uid, attempt)),
                Takeover.applies(job, status, pods) ? batchJob(job) : null,
                zones::of);
    }

    private Map<Part, Stored> parts(MPIJob job, Memory memory, @Nullable Pod nameServer) {
        String name = job.getMetadata().getName();
        var parts = new EnumMap<>(memory.parts);
        parts.keySet().removeAll(WATCHED);
        if (nameServer != null) {
            parts.put(Part.NAME_SERVER, UNCHANGING);
        }
        shared(caches.services, job).ifPresent(_ -> parts.put(Part.NAME_SERVICE, UNCHANGING));
        caches.services
                .get(id(job, name))
                .filter(service -> service.owner().is(job))
                .ifPresent(_ -> parts.put(Part.SERVICE, UNCHANGING));
        Instant written = Optional.ofNullable(memory.parts.get(Part.CONFIG))
                .map(Stored::at)
                .orElse(Instant.EPOCH);
        caches.configs
                .get(id(job, Names.config(name)))
                .filter(config -> config.owner().is(job))
                .ifPresent(config -> parts.put(Part.CONFIG, new Stored(config.revision(), written)));
        return parts;
    }

    /** The name server's pod or Service, if the job has a share in it. */
    private static <R extends Watched> Optional<R> shared(Cache<R> cache, MPIJob job) {
        return Optional.ofNullable(job.getSpec())
                .map(MPIJobSpec::nameService)
                .flatMap(nameService -> cache.get(id(job, Names.nameServer(nameService))))
                .filter(object -> object.sharedBy(job));
    }

    private @Nullable BatchJob batchJob(MPIJob job) {
        Reply reply = api.get(batchJobPath(job)).join().tolerated();
        return reply.ok() && Owner.of(reply.body()).is(job) ? BatchJob.read(reply.body()) : null;
    }

    private static ResourceID id(MPIJob job, String name) {
        return new ResourceID(name, job.getMetadata().getNamespace());
    }
}
