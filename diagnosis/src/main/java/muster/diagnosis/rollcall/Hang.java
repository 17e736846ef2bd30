package muster.diagnosis.rollcall;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import muster.diagnosis.Finding;
import muster.diagnosis.Reason;

/** Tells a hung mpirun from a working one after its roll call. Text alone is never enough. */
final class Hang {
    /** Under Hydra, the other hosts' ranks wait in MPI_Init for ever after one of these. */
    private static final Set<Reason> NEVER_STARTED = EnumSet.of(Reason.ExecutableNotFound, Reason.SharedLibraryMissing);

    /** Other errors in the log may be those of the ranks that were left behind. */
    private static final Set<Reason> MAKES_A_RANK_LEAVE = EnumSet.of(
            Reason.ConnectAcceptFailed,
            Reason.FabricInitFailed,
            Reason.ResourceLimitExceeded,
            Reason.SharedMemoryFailed);

    private Hang() {}

    static Optional<Verdict> of(RunRecord run, Optional<Fault> unexplained, Duration timeout) {
        return run.endedAt() != null
                ? Optional.empty()
                : byCheckUp(run, unexplained, timeout).or(() -> deserted(run, timeout));
    }

    /** The other hosts' ranks get the timeout in which to end by themselves. The log may say why the first one left. */
    private static Optional<Verdict> deserted(RunRecord run, Duration timeout) {
        var left = run.proxies().stream()
                .filter(proxy -> proxy.seen().ranks() == ProxyRecord.Ranks.UNFINALIZED)
                .toList();
        Fault fault = logged(run)
                .filter(said -> MAKES_A_RANK_LEAVE.contains(said.reason()))
                .orElse(Fault.of(
                        Reason.ApplicationFailed,
                        "A rank ended without calling MPI_Finalize, and mpirun did not stop the others"))
                .at(left.stream().map(ProxyRecord::host).distinct().toList());
        return left.stream()
                .map(ProxyRecord::since)
                .min(Comparator.naturalOrder())
                .map(since -> new Verdict(fault, true, since.plus(RunJudge.PATIENCE), since.plus(timeout)));
    }

    private static Optional<Verdict> byCheckUp(RunRecord run, Optional<Fault> unexplained, Duration timeout) {
        var look = run.checkUp();
        if (look == null) {
            return Optional.empty();
        }
        Optional<Fault> said = logged(run);
        if (look.idleRounds() >= 2) {
            Optional<Fault> fault = look.anyRanks()
                    ? said.filter(f -> run.hydra() && NEVER_STARTED.contains(f.reason()))
                    : said.or(() -> unexplained.filter(f -> look.idleRounds() > 2));
            if (fault.isPresent()) {
                return Optional.of(new Verdict(fault.get(), true, look.at(), look.at()));
            }
        }
        return unanswered(look, timeout)
                .or(() -> said.filter(f -> f.reason() == Reason.PeerConnectionFailed)
                        .map(f -> lasting(f, look.logSince(), look, timeout)));
    }

    private static Optional<Fault> logged(RunRecord run) {
        return Optional.ofNullable(run.checkUp())
                .map(RunRecord.CheckUp::log)
                .filter(Finding::isFailure)
                .map(Fault::of);
    }

    private static Optional<Verdict> unanswered(RunRecord.CheckUp look, Duration timeout) {
        return look.stuck().stream()
                .min(Comparator.comparing(RunRecord.Stuck::since))
                .map(first -> {
                    var pods = look.stuck().stream()
                            .map(RunRecord.Stuck::pod)
                            .distinct()
                            .toList();
                    String summary = "Ranks get no answer from other workers, such as " + first.peer();
                    return lasting(
                            new Fault(Reason.PeerConnectionFailed, summary, pods, List.of()),
                            first.since(),
                            look,
                            timeout);
                });
    }

    /** Only what a look has confirmed counts: the connection may have been made since. */
    private static Verdict lasting(Fault fault, Instant since, RunRecord.CheckUp look, Duration timeout) {
        boolean shown = !look.at().isBefore(since.plus(RunJudge.PATIENCE));
        boolean fatal = !look.at().isBefore(since.plus(timeout));
        return new Verdict(fault, shown, shown ? look.at() : Instant.MAX, fatal ? look.at() : null);
    }
}
