package muster.operator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import muster.operator.manifest.Json;

/** Changes a pod's JSON as the scheduler, the kubelet and the API server do. */
public final class Pods {
    private Pods() {}

    public static ObjectNode created(ObjectNode pod, String uid, Instant now) {
        pod.withObjectProperty("metadata").put("uid", uid).put("creationTimestamp", seconds(now));
        return pod.set("status", Json.object("phase", "Pending"));
    }

    public static ObjectNode run(ObjectNode pod, String node, Instant now) {
        pod.withObjectProperty("spec").put("nodeName", node);
        ObjectNode status =
                pod.withObjectProperty("status").put("phase", "Running").put("podIP", "10.0.0.1");
        condition(pod, "Ready", true, null, now);
        condition(pod, "ContainersReady", true, null, now);
        status.set("containerStatuses", main(pod, true, "running", Json.object("startedAt", seconds(now))));
        return pod;
    }

    public static void exit(ObjectNode pod, int code, String reason, Instant now) {
        condition(pod, "Ready", false, "PodCompleted", now);
        pod.withObjectProperty("status")
                .put("phase", code == 0 ? "Succeeded" : "Failed")
                .set(
                        "containerStatuses",
                        main(
                                pod,
                                false,
                                "terminated",
                                Json.object("exitCode", code, "reason", reason, "finishedAt", seconds(now))));
    }

    public static void waitFor(ObjectNode pod, String reason, String message) {
        pod.withObjectProperty("spec").put("nodeName", "node1");
        pod.withObjectProperty("status")
                .set(
                        "containerStatuses",
                        main(pod, false, "waiting", Json.object("reason", reason, "message", message)));
    }

    public static void delete(ObjectNode pod, Instant now) {
        if (!pod.path("metadata").has("deletionTimestamp")) {
            pod.withObjectProperty("metadata")
                    .put("deletionTimestamp", seconds(now.plusSeconds(30)))
                    .put("deletionGracePeriodSeconds", 30);
        }
    }

    public static void condition(ObjectNode pod, String type, boolean holds, String reason, Instant now) {
        ArrayNode conditions = pod.withArray("/status/conditions");
        conditions.removeIf(condition -> condition.path("type").asText().equals(type));
        conditions.add(Json.object(
                "type",
                type,
                "status",
                holds ? "True" : "False",
                "reason",
                reason,
                "lastTransitionTime",
                seconds(now)));
    }

    private static JsonNode main(JsonNode pod, boolean ready, String state, JsonNode details) {
        JsonNode name = pod.at("/spec/containers/0/name");
        return Json.of(List.of(Json.object("name", name, "ready", ready, "state", Json.object(state, details))));
    }

    private static String seconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
