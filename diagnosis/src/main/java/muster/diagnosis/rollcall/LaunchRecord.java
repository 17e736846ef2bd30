package muster.diagnosis.rollcall;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import muster.diagnosis.Finding;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of one attempt's launch.
 *
 * @param runs the mpiruns that still run, and the latest; oldest first
 * @param runCount how many there have been
 * @param ranksOnLauncher whether a rank was seen in the launcher's pod
 * @param finalLog what the launcher's output shows, once it has ended and the proxies' exit statuses are in
 */
public record LaunchRecord(
        List<RunRecord> runs,
        int runCount,
        @Nullable Outage outage,
        @Nullable Stall stall,
        @Nullable Fault flood,
        boolean ranksOnLauncher,
        @Nullable Finding finalLog) {
    public static final LaunchRecord NONE = new LaunchRecord(List.of(), 0, null, null, null, false, null);

    /** The exec call into the launcher fails. If it has worked before, ranks may be running. */
    public record Outage(Instant since, boolean refused, boolean workedBefore, String message) {}

    /** An mpirun that asks for no proxy and runs no rank. */
    public record Stall(
            int pid,
            Instant since,
            boolean awaitsDns,
            @Nullable Finding log) {}

    public Optional<RunRecord> latest() {
        return runs.isEmpty() ? Optional.empty() : Optional.of(runs.getLast());
    }
}
