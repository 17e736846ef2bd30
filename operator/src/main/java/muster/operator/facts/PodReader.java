package muster.operator.facts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import muster.diagnosis.rollcall.Place;
import org.jspecify.annotations.Nullable;

/** Reads a pod's JSON. */
public final class PodReader {
    private PodReader() {}

    public static Pod read(JsonNode pod) {
        JsonNode metadata = pod.path("metadata");
        JsonNode spec = pod.path("spec");
        JsonNode status = pod.path("status");
        JsonNode main = mainOf(spec);
        String mainName = main.path("name").asText();
        var others = new ArrayList<Container>();
        status.path("initContainerStatuses").forEach(container -> others.add(container(container, true)));
        Container first = container(mainName, false, MissingNode.getInstance(), false, null);
        for (JsonNode container : status.path("containerStatuses")) {
            if (container.path("name").asText().equals(mainName)) {
                first = container(container, false);
            } else {
                others.add(container(container, false));
            }
        }
        return new Pod(
                metadata.path("uid").asText(),
                new Place(
                        metadata.path("name").asText(),
                        spec.has("nodeName") ? spec.path("nodeName").asText().intern() : null,
                        status.path("podIP").textValue(),
                        main.path("image").asText().intern()),
                new Pod.Origin(
                        Owner.of(pod),
                        token(main).intern(),
                        metadata.path("annotations")
                                .path(Marks.SPEC_DIGEST)
                                .asText()
                                .intern(),
                        Marks.revision(pod),
                        time(metadata.path("creationTimestamp"))),
                traits(spec, main, pod.has("status")),
                deletion(metadata),
                health(status),
                first,
                List.copyOf(others));
    }

    /** A service mesh may put its own container first. */
    private static JsonNode mainOf(JsonNode spec) {
        for (JsonNode container : spec.path("containers")) {
            if (!token(container).isEmpty()) {
                return container;
            }
        }
        return spec.path("containers").path(0);
    }

    private static String token(JsonNode container) {
        return entry(container.path("env"), "name", Marks.TOKEN_VARIABLE)
                .path("value")
                .asText();
    }

    /** A pod with no status is as Muster sent it, and admission may yet have added to it. */
    private static Pod.Traits traits(JsonNode spec, JsonNode main, boolean stored) {
        boolean readyOnStart = stored
                && spec.path("containers").size() == 1
                && !spec.has("readinessGates")
                && entry(spec.path("initContainers"), "restartPolicy", "Always").isMissingNode()
                && !main.has("readinessProbe")
                && !main.has("startupProbe")
                && !main.path("lifecycle").has("postStart");
        return new Pod.Traits(
                readyOnStart,
                !spec.path("restartPolicy").asText().equals("Never"),
                spec.path("terminationGracePeriodSeconds").asLong(30),
                spec.path("activeDeadlineSeconds").asLong() == 1);
    }

    private static Pod.@Nullable Deletion deletion(JsonNode metadata) {
        if (!metadata.has("deletionTimestamp")) {
            return null;
        }
        Instant due = time(metadata.path("deletionTimestamp"));
        return new Pod.Deletion(
                due.minusSeconds(metadata.path("deletionGracePeriodSeconds").asLong()), due);
    }

    private static Pod.Health health(JsonNode status) {
        JsonNode conditions = status.path("conditions");
        JsonNode ready = entry(conditions, "type", "Ready");
        JsonNode disruption = entry(conditions, "type", "DisruptionTarget");
        // The node controller turns Ready off and touches nothing else; the kubelet always gives a reason.
        boolean lost = !ready.isMissingNode()
                && !holds(ready)
                && !ready.has("reason")
                && holds(entry(conditions, "type", "ContainersReady"));
        return new Pod.Health(
                status.path("phase").asText().intern(),
                Note.of(status),
                holds(ready),
                Note.of(entry(conditions, "type", "PodScheduled")),
                holds(disruption) ? Note.of(disruption) : Note.NONE,
                holds(disruption) ? time(disruption.path("lastTransitionTime")) : null,
                lost ? time(ready.path("lastTransitionTime")) : null);
    }

    private static Container container(JsonNode status, boolean init) {
        String name = status.path("name").asText();
        JsonNode last = status.path("lastState");
        return container(
                name,
                init,
                status.path("state"),
                status.path("ready").asBoolean(),
                last.has("terminated") ? container(name, init, last, false, null) : null);
    }

    private static Container container(
            String name, boolean init, JsonNode state, boolean ready, @Nullable Container previous) {
        var kind = state.has("terminated")
                ? Container.State.ENDED
                : state.has("running") ? Container.State.RUNNING : Container.State.WAITING;
        JsonNode details = state.isEmpty() ? state : state.elements().next();
        return new Container(
                name.intern(),
                init,
                kind,
                ready,
                Note.of(details),
                details.path("exitCode").asInt(),
                time(details.path(kind == Container.State.ENDED ? "finishedAt" : "startedAt")),
                previous);
    }

    private static JsonNode entry(JsonNode list, String key, String value) {
        for (JsonNode entry : list) {
            if (entry.path(key).asText().equals(value)) {
                return entry;
            }
        }
        return MissingNode.getInstance();
    }

    private static boolean holds(JsonNode condition) {
        return condition.path("status").asText().equals("True");
    }

    private static Instant time(JsonNode text) {
        return text.isTextual() ? Instant.parse(text.asText()) : Instant.EPOCH;
    }
}
