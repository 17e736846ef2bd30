package muster.operator.launch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import muster.diagnosis.rollcall.Fault;
import muster.diagnosis.rollcall.ProxyRecord;
import muster.diagnosis.rollcall.RunRecord;
import org.jspecify.annotations.Nullable;

/** One mpirun: its proxies, and the answers to its shims. */
final class Run {
    /** mpirun kills the other proxies when it hears of a failure, so it is told once they too have been seen. */
    private static final Duration FOR_THE_OTHERS = Duration.ofSeconds(3);

    final Request first;
    final Instant began = Instant.now();

    private final Site site;
    private final Relay relay;
    private final Runnable changed;
    private final Map<String, Proxy> proxies = new LinkedHashMap<>();
    private final Map<String, List<Proxy>> waiting = new HashMap<>();
    private final List<Proxy> justEnded = new ArrayList<>();
    private final CheckUps checkUps;
    private Set<String> libraries = Set.of();
    private @Nullable Instant failedAt;
    private @Nullable Instant toldAt;
    private @Nullable Instant endedAt;
    private @Nullable Fault abortedFor;
    private Instant nextCheck = Instant.EPOCH;
    private boolean checkDue;
    private int lastCount;
    private int looksAtCount;

    Run(Site site, Relay relay, Request first, boolean isFirstRun, Runnable changed) {
        this.site = site;
        this.relay = relay;
        this.first = first.withoutCommand();
        this.changed = changed;
        checkUps = new CheckUps(site, isFirstRun ? null : began.minusSeconds(1), changed);
    }

    boolean live() {
        return endedAt == null;
    }

    Collection<Proxy> proxies() {
        return proxies.values();
    }

    /** Takes a request, which may be one that it has seen before. Returns whether it was new. */
    boolean take(Request request, @Nullable Integer status) {
        if (request.id().equals(first.id()) && first.port() != 0) {
            relay.introduce(first.pid(), first.port());
        }
        Proxy known = proxies.get(request.id());
        if (known != null) {
            known.answered = status != null;
            if (known.stage() == ProxyRecord.Stage.CONNECTED) {
                answer(known, 0);
            }
            return false;
        }
        var proxy = new Proxy(site, this, request);
        proxies.put(request.id(), proxy);
        if (status != null) {
            proxy.resume(status);
            checkUps.skip();
        }
        proxy.start(Instant.now());
        if (proxy.stage() == ProxyRecord.Stage.WAITING) {
            waiting.computeIfAbsent(proxy.host, host -> new ArrayList<>()).add(proxy);
        }
        changed();
        return true;
    }

    boolean knows(String id) {
        return proxies.containsKey(id);
    }

    void workerChanged(String pod) {
        if (live() && waiting.containsKey(pod) && site.usable(pod).isPresent()) {
            requireNonNull(waiting.remove(pod)).forEach(proxy -> proxy.start(Instant.now()));
        }
    }

    void linked(Set<String> found) {
        libraries = found.isEmpty() ? libraries : found;
    }

    void changed() {
        changed.run();
    }

    void established() {
        checkDue = true;
    }

    /** A proxy that has ended well has been through mpirun, which may be waiting for its shim. */
    void ended(Proxy proxy) {
        if (proxy.status() == 0) {
            answer(proxy, 0);
        } else {
            justEnded.add(proxy);
            checkDue = true;
            proxies.values().forEach(Proxy::hurry);
        }
    }

    /** Whether a proxy could end now without a stream to tell of it. */
    boolean unwatched() {
        return first.port() != 0 && connected().anyMatch(proxy -> !proxy.holdsStream());
    }

    /** With fewer connections than proxies, some have ended. Its exit status follows a proxy's connection, so each count gets two looks. */
    void count(Check check) {
        Roll roll = Roll.of(site, check, first.port(), proxies.values());
        int connections = roll.connections();
        looksAtCount = connections == lastCount ? looksAtCount + 1 : 1;
        lastCount = connections;
        if (live() && looksAtCount <= 2 && connections < connected().count()) {
            connected()
                    .filter(proxy -> !proxy.holdsStream() && !roll.present().contains(proxy))
                    .toList()
                    .forEach(proxy -> proxy.look(false, report -> {}));
        }
    }

    private Stream<Proxy> connected() {
        return proxies.values().stream().filter(proxy -> proxy.stage() == ProxyRecord.Stage.CONNECTED);
    }

    /** Returns whether it has more to do soon. */
    boolean tick(Instant now) {
        List<Proxy> overdue = tickProxies(now);
        boolean settled = proxies.values().stream().allMatch(Proxy::settled);
        if (live() && relay.attached()) {
            answerFailures(now, settled);
            check(now, overdue);
        }
        boolean checkingUp = live() && settled && first.port() != 0 && checkUps.tick(now, proxies.values());
        return checkingUp
                || (live() && (checkDue || proxies.values().stream().anyMatch(proxy -> !proxy.answered)))
                || proxies.values().stream().anyMatch(Proxy::holdsStream);
    }

    /** Returns the overdue ones, if the launcher can be asked about them first. */
    private List<Proxy> tickProxies(Instant now) {
        boolean starting = proxies.values().stream().anyMatch(proxy -> proxy.starting(now));
        var overdue = new ArrayList<Proxy>();
        for (Proxy proxy : proxies.values()) {
            if ((live() || proxy.holdsStream()) && proxy.tick(now, starting)) {
                overdue.add(proxy);
            }
        }
        if (live() && relay.attached() && first.port() != 0) {
            checkDue |= !overdue.isEmpty();
            return List.copyOf(overdue);
        }
        overdue.forEach(Proxy::lookIfUnheard);
        return List.of();
    }

    /** Looks into the launcher, and then into the workers of the overdue proxies that are not on its roll. */
    private void check(Instant now, List<Proxy> overdue) {
        if (!checkDue || relay.isChecking() || (justEnded.isEmpty() && now.isBefore(nextCheck))) {
            return;
        }
        // It takes processor time from mpirun, the more the longer the roll is.
        nextCheck = now.plusMillis(Math.min(2000, 4L * proxies.size()));
        var established = proxies.values().stream()
                .filter(proxy -> proxy.established && !proxy.settled())
                .toList();
        var ended = List.copyOf(justEnded);
        boolean told = toldAt != null;
        relay.check(false, overdue.isEmpty() ? List.of() : List.of(first.port()), List.of(first.pid()), check -> {
            justEnded.removeAll(ended);
            if (!check.alive.contains(first.pid())) {
                end();
                return;
            }
            ended.forEach(proxy -> proxy.outlivedMpirun = told);
            for (Proxy proxy : established) {
                if (!proxy.settled() && !check.backlogged.contains(proxy.request.port())) {
                    proxy.accepted();
                    answer(proxy, 0);
                }
            }
            if (!overdue.isEmpty()) {
                Roll.of(site, check, first.port(), proxies.values())
                        .present()
                        .forEach(proxy -> proxy.established = true);
                overdue.forEach(Proxy::lookIfUnheard);
            }
            checkDue = !justEnded.isEmpty()
                    || proxies.values().stream().anyMatch(proxy -> proxy.established && !proxy.settled());
            changed();
        });
    }

    private void answerFailures(Instant now, boolean settled) {
        var failed = proxies.values().stream()
                .filter(proxy -> proxy.over() && !proxy.answered)
                .toList();
        if (failed.isEmpty()) {
            return;
        }
        failedAt = requireNonNullElse(failedAt, now);
        if (justEnded.isEmpty() && (settled || first.port() == 0 || now.isAfter(failedAt.plus(FOR_THE_OTHERS)))) {
            failed.forEach(proxy -> answer(proxy, proxy.status()));
            if (toldAt == null && first.port() != 0 && failed.stream().anyMatch(proxy -> proxy.status() != 0)) {
                toldAt = now;
                site.loop.after(Duration.ofSeconds(1), () -> {
                    checkDue = true;
                    changed();
                });
            }
            changed();
        }
    }

    private void answer(Proxy proxy, int status) {
        if (!proxy.answered) {
            proxy.answered = true;
            relay.answer(proxy.request.id(), status, proxy.host, proxy.errors);
        }
    }

    /** Whether the stream is back or not, the decision is repeated until this has been done. */
    void abort(Fault fault) {
        if (live() && relay.attached()) {
            abortedFor = fault;
            // Any other caller of the shim is the user's own script, which ends when its shims do.
            if (first.port() != 0) {
                relay.kill(first.pid());
            }
            end();
        }
    }

    /** mpirun has gone. Its shims would stay for ever. */
    void end() {
        if (live()) {
            endedAt = Instant.now();
            proxies.values().stream().filter(Proxy::awaitsStart).forEach(Proxy::close);
            proxies.values().forEach(proxy -> answer(proxy, abortedFor == null ? 0 : 255));
            changed();
        }
    }

    /** Drops the commands that have ended well, for a caller that goes on making more. */
    void prune() {
        var done = proxies.values().stream()
                .filter(proxy -> proxy.answered && proxy.over() && proxy.status() == 0)
                .toList();
        done.forEach(Proxy::close);
        done.forEach(proxy -> proxies.remove(proxy.request.id()));
        relay.forget(done.stream().map(proxy -> proxy.request.id()).toList());
    }

    /** Closes its streams and removes its files. */
    void discard() {
        close();
        relay.forget(Stream.concat(proxies.keySet().stream(), Stream.of(Integer.toString(first.pid())))
                .toList());
    }

    void close() {
        checkUps.skip();
        proxies.values().forEach(Proxy::close);
    }

    RunRecord record() {
        return new RunRecord(
                first.pid(),
                first.address(),
                first.program(),
                proxies.values().stream().map(Proxy::record).toList(),
                endedAt,
                toldAt,
                checkUps.latest(),
                libraries,
                abortedFor);
    }
}
