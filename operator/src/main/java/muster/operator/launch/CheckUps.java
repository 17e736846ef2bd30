package muster.operator.launch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import muster.diagnosis.Reason;
import muster.diagnosis.rollcall.RunRecord;
import org.jspecify.annotations.Nullable;

/** Looks at a run a few times after its roll call, for the hangs that come after the proxies have connected. */
final class CheckUps {
    /** Seconds between the looks. All of them fall within the life of the streams that started the proxies. */
    private static final List<Integer> PAUSES = List.of(2, 2, 4, 8);

    private static final int PAUSE_WHILE_SUSPECT = 5;

    /** Slow looks mean busy nodes, whose ranks may still be starting. A pause is at least this many times the last look. */
    private static final int REST = 3;

    private static final Duration LONGEST_REST = Duration.ofSeconds(6);

    private final Site site;
    private final @Nullable Instant logFrom;
    private final Runnable changed;
    private Map<String, RunRecord.Stuck> stuck = Map.of();
    private final Map<String, String> addressOwners = new HashMap<>();
    private Set<String> suspects = Set.of();
    private RunRecord.@Nullable CheckUp latest;
    private @Nullable Instant due;
    private int round;
    private int logHash;
    private @Nullable Instant lookingSince;
    private boolean done;

    CheckUps(Site site, @Nullable Instant logFrom, Runnable changed) {
        this.site = site;
        this.logFrom = logFrom;
        this.changed = changed;
    }

    RunRecord.@Nullable CheckUp latest() {
        return latest;
    }

    void skip() {
        done = true;
    }

    /** Returns whether there are looks to come. */
    boolean tick(Instant now, Collection<Proxy> proxies) {
        due = requireNonNullElse(due, now.plusSeconds(PAUSES.getFirst()));
        if (!done && lookingSince == null && !now.isBefore(due)) {
            look(
                    proxies.stream()
                            .filter(proxy -> !proxy.over() && (proxy.holdsStream() || suspects.contains(proxy.host)))
                            .toList(),
                    proxies,
                    now);
        }
        return !done;
    }

    private void look(List<Proxy> asked, Collection<Proxy> all, Instant now) {
        var reports = new HashMap<String, Report>();
        // A host that was not looked at may have ranks.
        boolean everyHost =
                asked.size() == all.stream().filter(proxy -> !proxy.over()).count();
        lookingSince = now;
        Gather.all(
                asked,
                (proxy, next) -> proxy.look(true, report -> {
                    report.ifPresent(found -> reports.put(proxy.host, found));
                    next.run();
                }),
                () -> weigh(
                        reports,
                        everyHost && reports.size() == asked.size(),
                        all.stream().anyMatch(Proxy::over)));
    }

    /** Hydra's proxy ends, and with status 0, when it cannot start its ranks. */
    private void weigh(Map<String, Report> reports, boolean complete, boolean anyOver) {
        Instant now = Instant.now();
        boolean anyRanks = !complete
                || reports.values().stream().anyMatch(report -> report.ranks)
                || site.gang.spec().runLauncherAsWorker();
        boolean idle = anyOver || !anyRanks || reports.values().stream().anyMatch(report -> !report.ranks);
        int idleRounds = !idle ? 0 : latest == null ? 1 : latest.idleRounds() + 1;
        findStuck(reports, now);
        var failedDials = reports.keySet().stream()
                .filter(host -> requireNonNull(reports.get(host)).counters().failedDials() > 0)
                .toList();
        if (idleRounds < 2 && stuck.isEmpty() && failedDials.isEmpty()) {
            conclude(new RunRecord.CheckUp(now, idleRounds, anyRanks, null, now, List.of()), List.of());
            return;
        }
        site.readLog(logFrom, output -> {
            Instant since =
                    latest != null && latest.log() != null && output.hash() == logHash ? latest.logSince() : now;
            logHash = output.hash();
            boolean cutOff = output.finding().reason() == Reason.PeerConnectionFailed;
            conclude(
                    new RunRecord.CheckUp(
                            now, idleRounds, anyRanks, output.finding(), since, List.copyOf(stuck.values())),
                    cutOff ? failedDials : List.of());
        });
    }

    /** A program may well dial something outside the job that does not answer, so only other workers count. */
    private void findStuck(Map<String, Report> reports, Instant now) {
        reports.forEach((host, report) -> report.addresses.forEach(address -> addressOwners.put(address, host)));
        var next = new TreeMap<String, RunRecord.Stuck>();
        reports.forEach((host, report) -> report.sockets.stream()
                .filter(socket ->
                        socket.state() == TcpSocket.SYN_SENT && addressOwners.containsKey(socket.remoteHost()))
                .limit(4)
                .forEach(socket -> {
                    // Intel MPI dials again every few seconds, each time from a new port.
                    String key = host + " " + socket.remoteHost() + ":" + socket.remotePort();
                    String peer = addressOwners.get(socket.remoteHost()) + " at " + socket.remoteHost();
                    next.put(key, stuck.getOrDefault(key, new RunRecord.Stuck(host, peer, now)));
                }));
        stuck = next;
    }

    private void conclude(RunRecord.CheckUp checkUp, List<String> cutOff) {
        latest = checkUp;
        suspects = Stream.concat(checkUp.stuck().stream().map(RunRecord.Stuck::pod), cutOff.stream())
                .distinct()
                .limit(4)
                .collect(Collectors.toSet());
        Duration took = Duration.between(requireNonNull(lookingSince), checkUp.at());
        lookingSince = null;
        round++;
        done |= round >= PAUSES.size() && suspects.isEmpty();
        Duration pause = Duration.ofSeconds(
                round < PAUSES.size() && suspects.isEmpty() ? PAUSES.get(round) : round < 2 ? 2 : PAUSE_WHILE_SUSPECT);
        Duration rest = Collections.min(List.of(LONGEST_REST, took.multipliedBy(REST)));
        due = checkUp.at().plus(Collections.max(List.of(pause, rest)));
        changed.run();
    }
}
