package muster.diagnosis.rollcall;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import muster.diagnosis.Finding;
import org.jspecify.annotations.Nullable;

/**
 * One mpirun and its proxies.
 *
 * @param address where the proxies connect to
 * @param program the proxy program's name; empty if the command is not one that Muster knows
 * @param endedAt when mpirun was seen to be gone
 * @param toldAt when mpirun was told that a proxy had failed
 * @param libraries the MPI libraries that the programs on its command line need
 * @param abortedFor why Muster ended it
 */
public record RunRecord(
        int pid,
        String address,
        String program,
        List<ProxyRecord> proxies,
        @Nullable Instant endedAt,
        @Nullable Instant toldAt,
        @Nullable CheckUp checkUp,
        Set<String> libraries,
        @Nullable Fault abortedFor) {

    /**
     * A look at a run after its roll call.
     *
     * @param idleRounds how many looks in a row found a host without ranks
     * @param anyRanks whether a rank ran anywhere
     * @param log the launcher's output, if there was cause to read it
     * @param logSince since when that output has shown the same
     * @param stuck ranks' connections to other workers that get no answer
     */
    public record CheckUp(
            Instant at,
            int idleRounds,
            boolean anyRanks,
            @Nullable Finding log,
            Instant logSince,
            List<Stuck> stuck) {}

    /** A connection that stays in SYN_SENT. */
    public record Stuck(String pod, String peer, Instant since) {}

    public boolean hydra() {
        return program.startsWith("hydra");
    }

    /** Whether it cannot go on until more workers run. */
    public boolean awaitsWorkers() {
        return endedAt == null && proxies.stream().anyMatch(proxy -> proxy.stage() == ProxyRecord.Stage.WAITING);
    }

    public List<String> connectedPods() {
        return pods(ProxyRecord::connected);
    }

    List<String> pods(Predicate<ProxyRecord> chosen) {
        return proxies.stream().filter(chosen).map(ProxyRecord::host).distinct().toList();
    }
}
