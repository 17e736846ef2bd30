package muster.operator.launch;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import muster.diagnosis.rollcall.LaunchRecord;
import org.jspecify.annotations.Nullable;

/** Looks into the launcher now and then: which mpiruns are left, and whether one is stuck before its first request. */
final class Lookout {
    /** The looks also keep the stream from being dropped as idle. */
    private static final long MAX_PAUSE_MILLIS = 30_000;

    private static final long MIN_PAUSE_MILLIS = 2_000;

    private final Site site;
    private final Relay relay;
    private final Supplier<List<Run>> runs;
    private final Runnable changed;
    private Loop.Timer timer = Loop.Timer.NONE;
    private Instant lastQuiet = Instant.now();
    private LaunchRecord.@Nullable Stall suspect;
    private LaunchRecord.@Nullable Stall stall;
    private String lastQuery = "";
    private long pause = MIN_PAUSE_MILLIS;
    private boolean ranksOnLauncher;

    Lookout(Site site, Relay relay, Supplier<List<Run>> runs, Runnable changed) {
        this.site = site;
        this.relay = relay;
        this.runs = runs;
        this.changed = changed;
    }

    LaunchRecord.@Nullable Stall stall() {
        return stall;
    }

    boolean ranksOnLauncher() {
        return ranksOnLauncher;
    }

    /** Something has happened, so the looks come often again. */
    void rouse() {
        pause = MIN_PAUSE_MILLIS;
        if (!stalledOnDns()) {
            suspect = null;
            stall = null;
        }
        schedule();
    }

    /** Hydra looks up each host again between its requests, so a request does not show that DNS is back. */
    private boolean stalledOnDns() {
        return stall != null && stall.awaitsDns();
    }

    void close() {
        timer.cancel();
    }

    private void schedule() {
        timer.cancel();
        timer = site.loop.after(Duration.ofMillis(pause), () -> {
            pause = Math.min(MAX_PAUSE_MILLIS, pause * 3 / 2);
            look();
        });
    }

    void look() {
        List<Run> live = runs.get().stream().filter(Run::live).toList();
        // A shell that has called the shim for itself is not at work on a launch.
        boolean deep = stalledOnDns() || live.stream().allMatch(run -> run.first.port() == 0);
        List<Run> unwatched = live.stream().filter(Run::unwatched).toList();
        var ports = unwatched.stream().map(run -> run.first.port()).toList();
        relay.check(deep, ports, live.stream().map(run -> run.first.pid()).toList(), check -> {
            live.stream().filter(run -> !check.alive.contains(run.first.pid())).forEach(Run::end);
            unwatched.forEach(run -> run.count(check));
            ranksOnLauncher |= check.ranks;
            if (!stalledOnDns() || !check.awaitsDns() || check.mpiruns.isEmpty()) {
                weigh(check);
            }
            schedule();
            changed.run();
        });
    }

    private void weigh(Check check) {
        boolean sameQuery = check.dnsQuery.equals(lastQuery);
        lastQuery = check.dnsQuery;
        Instant now = Instant.now();
        boolean launching = runs.get().stream().anyMatch(run -> run.live() && run.first.port() != 0);
        if (check.mpiruns.isEmpty()
                || check.ranks
                || launching
                || (!check.connections.isEmpty() && !check.awaitsDns())) {
            lastQuiet = now;
            suspect = null;
            stall = null;
            return;
        }
        int pid = check.mpiruns.iterator().next();
        LaunchRecord.Stall before = suspect;
        if (before == null || before.pid() != pid || before.awaitsDns() != check.awaitsDns()) {
            suspect = new LaunchRecord.Stall(pid, now, check.awaitsDns(), null);
            stall = null;
            pause = MIN_PAUSE_MILLIS;
        } else if (check.awaitsDns()) {
            // Many quick look-ups in a row are no stall.
            stall = sameQuery ? before : null;
            pause = MIN_PAUSE_MILLIS;
        } else {
            site.readLog(lastQuiet.minusSeconds(2), output -> {
                if (before.equals(suspect)) {
                    stall = new LaunchRecord.Stall(pid, before.since(), false, output.finding());
                    changed.run();
                }
            });
        }
    }
}
