package muster.operator.control;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import muster.api.MPIJob;
import muster.api.Names;
import muster.operator.cluster.Api;
import muster.operator.cluster.Reply;
import muster.operator.facts.Marks;
import muster.operator.facts.Owner;
import muster.operator.facts.Part;
import muster.operator.facts.Snapshot;
import muster.operator.facts.Stored;
import muster.operator.lifecycle.Action;
import muster.operator.manifest.Blueprint;
import muster.operator.manifest.Json;
import muster.operator.manifest.Metadata;
import muster.operator.manifest.NameServer;
import muster.operator.manifest.Scripts;

/** Writes and deletes the objects that a job has besides its pods. It never changes one that is not the job's. */
final class PartWriter {
    private final Api api;
    private final Caches caches;

    PartWriter(Api api, Caches caches) {
        this.api = api;
        this.caches = caches;
    }

    /** Writes the parts side by side, or throws {@link Refused}. */
    void write(List<Action.WritePart> writes, Snapshot snapshot, Memory memory) {
        var objects = writes.stream()
                .map(write -> write.blueprint().build(write.part()))
                .toList();
        var creations = new ArrayList<Optional<CompletableFuture<Reply>>>();
        for (int i = 0; i < writes.size(); i++) {
            Action.WritePart write = writes.get(i);
            creations.add(
                    snapshot.parts().containsKey(write.part())
                            ? Optional.empty()
                            : Optional.of(api.create(write.blueprint().collection(write.part()), objects.get(i))));
        }
        for (int i = 0; i < writes.size(); i++) {
            Action.WritePart write = writes.get(i);
            ObjectNode object = objects.get(i);
            // A quota answers before the name is compared, so any refusal may be for an object that is there.
            Optional<Reply> created = creations.get(i).map(CompletableFuture::join);
            Reply reply = created.filter(Reply::ok).orElseGet(() -> update(write, object, created, snapshot));
            if (!reply.ok()) {
                throw reply.conflict() ? new Refused(false, null) : Refused.by(reply, object, false);
            }
            caches.note(reply.body());
            memory.parts.put(write.part(), new Stored(Marks.revision(object), Instant.now()));
        }
    }

    private Reply update(Action.WritePart write, ObjectNode object, Optional<Reply> creation, Snapshot snapshot) {
        Blueprint blueprint = write.blueprint();
        Part part = write.part();
        Reply found = api.get(path(blueprint, part)).join();
        if (!found.ok()) {
            return creation.orElseGet(
                    () -> api.create(blueprint.collection(part), object).join());
        }
        JsonNode existing = found.body();
        if (!belongs(existing, blueprint, part) || existing.path("metadata").has("deletionTimestamp")) {
            throw Refused.inTheWay(existing, snapshot.job(), false);
        }
        if (part.shared()) {
            // The share shows only in an object that is watched, so its labels are put back too.
            var share = Json.object(
                    "ownerReferences", List.of(Metadata.owner(snapshot.job())),
                    "labels", object.at("/metadata/labels"),
                    "uid", existing.at("/metadata/uid"));
            return api.patch(path(blueprint, part), Json.object("metadata", share))
                    .join();
        }
        boolean labelled = existing.path("metadata").path("labels").has(Names.OPERATOR_LABEL);
        if (part == Part.SSH_KEY || (labelled && Marks.revision(existing).equals(Marks.revision(object)))) {
            return found;
        }
        // An attempt keeps the scripts that it began with, also through an upgrade of the operator.
        if (part == Part.CONFIG
                && Marks.revision(existing).startsWith(blueprint.gang().attempt() + "-")) {
            existing.path("data").forEachEntry((name, text) -> {
                if (Scripts.ALL.containsKey(name)) {
                    object.withObjectProperty("data").set(name, text);
                }
            });
        }
        object.withObjectProperty("metadata").set("resourceVersion", existing.at("/metadata/resourceVersion"));
        if (existing.has("status") && part == Part.POD_GROUP) {
            object.set("status", existing.get("status"));
        }
        return api.replace(path(blueprint, part), object).join();
    }

    void delete(Action.DeletePart deletion, Memory memory) {
        String path = path(deletion.blueprint(), deletion.part());
        Reply found = api.get(path).join().tolerated();
        JsonNode metadata = found.body().path("metadata");
        MPIJob job = deletion.blueprint().gang().job();
        List<Owner> owners = Owner.all(found.body());
        if (found.ok() && !metadata.has("deletionTimestamp") && owners.stream().anyMatch(owner -> owner.is(job))) {
            // With the version given, a shared object is not deleted under a job that has just joined.
            ObjectNode unchanged =
                    Json.object("uid", metadata.path("uid"), "resourceVersion", metadata.path("resourceVersion"));
            var request = deletion.part().shared() && owners.size() > 1
                    ? api.patch(path, withoutShare(job, metadata))
                    : api.delete(path, unchanged, false);
            Reply reply = request.join().tolerated();
            if (reply.conflict()) {
                throw new KubernetesClientException(path + " changed while it was being deleted");
            } else if (reply.ok() && deletion.part() == Part.NAME_SERVER) {
                caches.note(reply.body());
            }
        }
        memory.parts.remove(deletion.part());
    }

    /**
     * The garbage collector strikes out a deleted owner if it has seen a living one, and checks no version as it does. Had the
     * living one just left, the object would stay for ever with no owner. So a job that leaves puts an owner that does not
     * exist in its place, and the collector either strikes that out or deletes the object.
     */
    private static ObjectNode withoutShare(MPIJob job, JsonNode metadata) {
        var owners = List.of(
                Json.object("$patch", "delete", "uid", job.getMetadata().getUid()),
                Metadata.owner(job).put("uid", UUID.randomUUID().toString()));
        return Json.object("metadata", Json.object("uid", metadata.path("uid"), "ownerReferences", owners));
    }

    private static boolean belongs(JsonNode existing, Blueprint blueprint, Part part) {
        MPIJob job = blueprint.gang().job();
        if (!part.shared()) {
            return Owner.of(existing).is(job);
        }
        String nameService =
                existing.at("/metadata/labels").path(NameServer.LABEL).asText();
        return nameService.equals(job.getSpec().nameService())
                && Owner.sharers(existing).stream()
                        .anyMatch(owner -> owner.kind().equals(job.getKind()));
    }

    private static String path(Blueprint blueprint, Part part) {
        return blueprint.collection(part) + "/" + blueprint.name(part);
    }
}
