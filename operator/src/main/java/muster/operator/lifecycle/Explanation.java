package muster.operator.lifecycle;

import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import muster.api.Attempt;
import muster.api.Diagnosis;
import muster.api.Retries;
import muster.diagnosis.Reason;
import muster.diagnosis.SafeText;
import muster.diagnosis.rollcall.Blame;
import muster.diagnosis.rollcall.Fault;
import muster.diagnosis.rollcall.Place;
import muster.operator.facts.Pod;
import org.jspecify.annotations.Nullable;

/**
 * A fault in words, placed among the job's pods. Every part is bounded, so that a status stays under 32 KiB.
 *
 * @param nodesAtFault empty if the cause would be the same on any node
 */
record Explanation(Diagnosis diagnosis, List<String> nodesAtFault) {
    static final int MAX_NODE_NAME = 100;
    private static final int MAX_PODS = 16;
    private static final Set<Reason> NODE_MAY_BE_AT_FAULT = EnumSet.of(
            Reason.HostUnreachable,
            Reason.ProxyStartFailed,
            Reason.ProxyConnectionFailed,
            Reason.ProxyLost,
            Reason.FabricInitFailed,
            Reason.PeerConnectionFailed,
            Reason.NCCLError,
            Reason.ExecFailed,
            Reason.RankKilled,
            Reason.NodeLost);

    private static final Set<Reason> NETWORK_MAY_BE_AT_FAULT = EnumSet.of(
            Reason.LauncherMisconfigured,
            Reason.ProxyStartFailed,
            Reason.ProxyConnectionFailed,
            Reason.FabricInitFailed,
            Reason.PeerConnectionFailed);

    static Explanation of(Draft draft, Fault fault, @Nullable Integer exitCode) {
        Map<String, Place> places = places(draft);
        var failed = new LinkedHashSet<Place>();
        for (String host : fault.pods()) {
            Place known = places.getOrDefault(host, places.get(host.split("\\.", 2)[0]));
            failed.add(known != null ? known : new Place(bounded(host, 63), null, null, ""));
        }
        List<Place> sorted = failed.stream()
                .sorted(Comparator.comparingInt((Place place) -> place.pod().length())
                        .thenComparing(Place::pod))
                .toList();
        List<Place> connected =
                draft.snapshot.launch().latest().filter(run -> RollCalls.concerns(fault.reason())).stream()
                        .flatMap(run -> run.connectedPods().stream())
                        .map(places::get)
                        .filter(place -> place != null && !failed.contains(place))
                        .toList();
        Blame blame = Blame.of(sorted, connected, draft.snapshot.zones());
        var shared = new TreeMap<String, String>();
        blame.shared().forEach((trait, value) -> shared.put(trait, bounded(value, 200)));
        String where = blame.where().isEmpty() ? "" : " " + sentence(bounded(blame.where(), 500));
        var diagnosis = new Diagnosis(
                fault.reason().name(),
                sentence(bounded(fault.summary(), 600) + hint(draft, fault)) + where,
                fault.reason().remedy(),
                sorted.stream()
                        .limit(MAX_PODS)
                        .map(place -> new Diagnosis.Pod(place.pod(), nodeName(place)))
                        .toList(),
                sorted.size(),
                shared,
                fault.evidence().stream()
                        .limit(8)
                        .map(line -> bounded(line, 300))
                        .toList(),
                exitCode);
        List<String> nodes = sorted.stream()
                .filter(place -> NODE_MAY_BE_AT_FAULT.contains(fault.reason()))
                .map(Place::node)
                .filter(node -> node != null && node.length() <= MAX_NODE_NAME)
                .distinct()
                .toList();
        return new Explanation(diagnosis, nodes);
    }

    /** The message of a condition. */
    String text() {
        return diagnosis.message() + " " + diagnosis.remedy();
    }

    Retries.Ended asHistory(Attempt attempt, Instant now) {
        return new Retries.Ended(
                attempt.number(),
                attempt.timeline().started(),
                now,
                diagnosis.reason(),
                diagnosis.message(),
                diagnosis.evidence().stream()
                        .limit(3)
                        .map(line -> bounded(line, 240))
                        .toList());
    }

    static @Nullable String nodeName(Place place) {
        return place.node() == null ? null : bounded(place.node(), MAX_NODE_NAME);
    }

    /** One printable line that takes at most about this many bytes in the API server's JSON, which escapes HTML too. */
    static String bounded(String text, int bytes) {
        String line = SafeText.line(text, bytes);
        int used = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            used += c == '<' || c == '>' || c == '&' ? 6 : c > 127 ? 3 : c == '"' || c == '\\' ? 2 : 1;
            if (used > bytes + 2) {
                return SafeText.line(line, i);
            }
        }
        return line;
    }

    /** Open MPI does not name the interface that it cannot find. */
    private static String hint(Draft draft, Fault fault) {
        String name = NETWORK_MAY_BE_AT_FAULT.contains(fault.reason())
                ? draft.job.getSpec().networkInterface()
                : null;
        return name == null || fault.summary().contains(name) ? "" : " (spec.networkInterface is " + name + ")";
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    /** A log names a host by its pod's name or address; under hostNetwork, by its node's name. */
    private static Map<String, Place> places(Draft draft) {
        var places = new HashMap<String, Place>();
        Stream.concat(draft.snapshot.gone().values().stream().flatMap(Optional::stream), draft.snapshot.pods().stream())
                .filter(pod -> pod.origin().owner().is(draft.job))
                .map(Pod::place)
                .forEach(place -> {
                    places.put(place.pod(), place);
                    Stream.of(place.address(), place.node())
                            .filter(Objects::nonNull)
                            .forEach(name -> places.putIfAbsent(name, place));
                });
        return places;
    }
}
