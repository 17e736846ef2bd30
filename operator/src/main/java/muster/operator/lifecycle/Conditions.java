package muster.operator.lifecycle;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import muster.api.ConditionType;
import muster.api.JobCondition;
import muster.diagnosis.Reason;

/** A job's conditions. Tools read the last one as the job's state, so Kubeflow's come last, the latest at the end. */
final class Conditions {
    private static final List<String> LEADING = Stream.of(
                    ConditionType.Created,
                    ConditionType.WorkersReady,
                    ConditionType.LauncherReady,
                    ConditionType.ProxiesConnected)
            .map(Enum::name)
            .toList();

    private final Map<String, JobCondition> byType = new LinkedHashMap<>();
    private final Instant now;

    Conditions(List<JobCondition> conditions, Instant now) {
        conditions.forEach(condition -> byType.put(condition.type(), condition));
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
    }

    boolean has(ConditionType type) {
        return byType.containsKey(type.name());
    }

    boolean holds(ConditionType type) {
        JobCondition condition = byType.get(type.name());
        return condition != null && condition.holds();
    }

    /** Whether its reason is one from the table of causes. */
    boolean namesFault(ConditionType type) {
        JobCondition condition = byType.get(type.name());
        return condition != null
                && Arrays.stream(Reason.values())
                        .anyMatch(reason -> reason.name().equals(condition.reason()));
    }

    void set(ConditionType type, boolean holds, String reason, String message) {
        JobCondition old = byType.get(type.name());
        boolean sameStatus = old != null && old.holds() == holds;
        if (old != null && sameStatus && reason.equals(old.reason()) && message.equals(old.message())) {
            return;
        }
        Instant transition = old != null && sameStatus ? old.lastTransitionTime() : now;
        byType.remove(type.name());
        byType.put(
                type.name(), new JobCondition(type.name(), holds ? "True" : "False", reason, message, now, transition));
    }

    /** Turns a condition off, if it is on. */
    void lapse(ConditionType type, String reason, String message) {
        if (holds(type)) {
            set(type, false, reason, message);
        }
    }

    void remove(ConditionType type) {
        byType.remove(type.name());
    }

    List<JobCondition> list() {
        return byType.values().stream()
                .sorted(Comparator.comparingInt(
                        c -> LEADING.contains(c.type()) ? LEADING.indexOf(c.type()) : LEADING.size()))
                .toList();
    }
}
