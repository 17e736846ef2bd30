package muster.operator.launch;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import muster.diagnosis.Finding;
import muster.diagnosis.Reason;
import muster.diagnosis.rollcall.Fault;
import muster.diagnosis.rollcall.LaunchRecord;
import muster.diagnosis.rollcall.RunRecord;
import org.jspecify.annotations.Nullable;

/** Serves one attempt's launcher, from its start to the survey after its end. It runs on the loop. */
final class Launch implements Relay.Listener {
    private static final int MAX_RUNS = 100;

    final Site site;

    private final Relay relay;
    private final Lookout lookout;
    private final Consumer<LaunchRecord> publish;
    private final List<Run> runs = new ArrayList<>();
    private @Nullable Survey survey;
    private @Nullable Fault flood;
    private LaunchRecord published = LaunchRecord.NONE;
    private long pendingBytes;
    private int proxyCount;
    private int runCount;
    /** Whether every mpirun so far is known here, and not only to the pods. */
    private boolean witnessed;

    private boolean ticking;
    private boolean dirty;
    private boolean closed;

    Launch(Site site, boolean launcherIsNew, Consumer<LaunchRecord> publish) {
        this.site = site;
        this.publish = publish;
        witnessed = launcherIsNew || !servesProxies();
        relay = new Relay(site, !launcherIsNew, this);
        lookout = new Lookout(site, relay, () -> runs, this::changed);
    }

    private boolean servesProxies() {
        return site.gang.exec() && site.gang.settings().execAllowed();
    }

    void podChanged(String name) {
        if (closed || survey != null) {
            return;
        }
        if (!name.equals(site.gang.launcher())) {
            runs.forEach(run -> run.workerChanged(name));
        } else if (site.pod(name).filter(pod -> pod.main().ended()).isPresent()) {
            launcherEnded();
        } else if (servesProxies() && relay.attach(Instant.now())) {
            changed();
        }
    }

    /** Also for a launcher whose pod has gone since it ended. */
    void launcherEnded() {
        if (survey == null && !closed) {
            relay.close();
            lookout.close();
            runs.forEach(Run::end);
            survey = new Survey(site, this::publish);
            survey.start(runs.isEmpty() ? null : runs.getLast(), runCount == 1, witnessed);
        }
    }

    @Override
    public void request(String id, @Nullable String arguments, Set<String> libraries, @Nullable Integer status) {
        Request request = Request.parse(id, requireNonNullElse(arguments, ""), site.gang, relay.address())
                .orElse(null);
        if (request == null) {
            return;
        }
        Run run = runs.stream()
                .filter(other -> other.knows(id) || (other.live() && other.first.pid() == request.pid()))
                .findFirst()
                .orElse(null);
        if ((run == null || !run.knows(id)) && (arguments == null || !hasRoom(run == null))) {
            flood = Fault.of(
                    Reason.TooManyRequests,
                    "The launcher sent more, or larger, requests than Muster accepts",
                    site.gang.launcher());
            relay.answer(id, 255, "a host", "");
            changed();
            return;
        }
        Run taker = Objects.requireNonNullElseGet(run, () -> begin(request));
        taker.linked(libraries);
        if (taker.take(request, status)) {
            proxyCount++;
            pendingBytes += request.command().length();
        }
        changed();
    }

    /** The counts only grow between ticks, and are made exact before a request is refused. */
    private boolean hasRoom(boolean newRun) {
        int maxProxies = 1024 + 4 * site.gang.workers();
        if (proxyCount >= maxProxies && flood == null) {
            runs.forEach(Run::prune);
            recount();
        }
        return proxyCount < maxProxies
                && pendingBytes < Relay.maxPendingBytes(site.gang)
                && (!newRun || runs.size() < MAX_RUNS);
    }

    private void recount() {
        proxyCount = runs.stream().mapToInt(run -> run.proxies().size()).sum();
        pendingBytes = runs.stream()
                .flatMap(run -> run.proxies().stream())
                .mapToLong(proxy -> proxy.request.command().length())
                .sum();
    }

    private Run begin(Request request) {
        if (!runs.isEmpty() && !relay.isChecking()) {
            lookout.look();
        }
        var run = new Run(site, relay, request, runCount++ == 0, this::changed);
        runs.add(run);
        runs.sort(Comparator.comparingLong(each -> each.first.uptime()));
        lookout.rouse();
        return run;
    }

    @Override
    public void attached() {
        witnessed = true;
        lookout.rouse();
        if (runs.size() > 1) {
            lookout.look();
        }
        changed();
    }

    void abort(int pid, Fault fault) {
        runs.stream().filter(run -> run.first.pid() == pid).forEach(run -> run.abort(fault));
    }

    @Override
    public void changed() {
        dirty = true;
        tickSoon();
    }

    private void tickSoon() {
        if (!ticking && !closed) {
            ticking = true;
            // A tick visits every proxy, so a large job's come less often.
            site.loop.after(Duration.ofMillis(Math.clamp(site.gang.workers(), 100, 500)), this::tick);
        }
    }

    private void tick() {
        ticking = false;
        if (closed || survey != null) {
            return;
        }
        Instant now = Instant.now();
        boolean busy = servesProxies() && relay.attach(now);
        for (Run run : List.copyOf(runs)) {
            if (!run.live() && runs.indexOf(run) < runs.size() - 1) {
                run.discard();
                runs.remove(run);
            } else {
                busy |= run.tick(now);
            }
        }
        if (dirty) {
            recount();
            publish();
        }
        if (busy) {
            tickSoon();
        }
    }

    private void publish() {
        dirty = false;
        Finding log = survey == null ? null : survey.result();
        RunRecord pieced = survey == null ? null : survey.piecedRun();
        if (log != null) {
            runs.forEach(Run::close);
        }
        var record = new LaunchRecord(
                pieced != null
                        ? List.of(pieced)
                        : runs.stream().map(Run::record).toList(),
                // With no witness and no word from a worker, nothing shows that no proxy was asked for.
                witnessed ? runCount : Math.max(1, runCount),
                // A launcher that is the job's only pod may need no proxy, nor have a shell.
                site.gang.workers() > 0 || site.gang.spec().runLauncherAsWorker() ? relay.outage() : null,
                lookout.stall(),
                flood,
                lookout.ranksOnLauncher(),
                log);
        if (!closed && !record.equals(published)) {
            published = record;
            publish.accept(record);
        }
    }

    void close() {
        closed = true;
        relay.close();
        lookout.close();
        runs.forEach(Run::close);
        if (survey != null) {
            survey.close();
        }
    }
}
