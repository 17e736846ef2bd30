package muster.diagnosis.rollcall;

import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import muster.diagnosis.Finding;
import muster.diagnosis.Reason;

/**
 * A launcher that has ended by itself, and the judgement of it.
 *
 * @param command the words of the launcher's command and arguments
 * @param needsProxies whether ranks can reach a worker only through Muster
 */
public record Ending(
        String launcher,
        int exitCode,
        List<String> command,
        boolean needsProxies,
        int slots,
        LaunchRecord launch,
        Finding log) {
    private static final String MPIRUN = "(?:mpirun|mpiexec|orterun|prterun)(?:\\.\\w+)?";
    private static final Pattern IS_MPIRUN = Pattern.compile("(?:.*/)?" + MPIRUN);
    private static final Pattern CALLS_MPIRUN = Pattern.compile("\\b" + MPIRUN + " [^\\n;|&]{0,200}-np? ");
    private static final Set<String> ONLY_ASKS =
            Set.of("--version", "-version", "-V", "--help", "-help", "-h", "-info");
    private static final Pattern SSH = Pattern.compile("(?<![\\w-])ssh\\b(?!_)");

    /** mpirun can end before it has printed a rank's last words. */
    private static final String PASSED_ON =
            ", as mpirun does when a rank exits with that code or gives it to MPI_Abort";

    /** What the launcher's text says when it does not know the real cause. */
    private static final Set<Reason> VAGUE =
            EnumSet.of(Reason.RankKilled, Reason.ProxyLost, Reason.Unknown, Reason.NoFailure);

    public Outcome judge(RunJudge judge, Instant now) {
        Optional<Verdict> roll = launch.latest().flatMap(run -> judge.judge(run, now));
        Optional<Fault> proven = roll.filter(Verdict::firm).map(Verdict::fault);
        Optional<Fault> suspected = roll.map(Verdict::fault).filter(fault -> fault.reason() != Reason.ExecFailed);
        Optional<Fault> fault = exitCode == 0 ? despiteZero(proven) : Optional.of(cause(proven, suspected));
        return fault.<Outcome>map(f -> new Outcome.Failure(outOfMemory().orElse(f)))
                .orElseGet(() -> new Outcome.Success(warning().orElse(null)));
    }

    private Fault cause(Optional<Fault> proven, Optional<Fault> suspected) {
        Optional<Fault> abort = launch.latest().flatMap(run -> RankFaults.abort(run, exitCode));
        return Optional.ofNullable(launch.flood())
                .or(() -> proven.map(this::withLog))
                .or(this::calledSsh)
                .or(() -> launch.latest()
                        .filter(run -> VAGUE.contains(log.reason()))
                        .flatMap(run -> RankFaults.printed(run, slots)))
                .or(() -> Optional.of(log)
                        .filter(Finding::isFailure)
                        .map(Fault::of)
                        .map(f -> launch.latest().filter(RunRecord::hydra).isPresent()
                                ? RankFaults.amongOthers(f, slots)
                                : f)
                        .map(f -> placed(f, abort.or(() -> suspected))))
                .or(() -> abort)
                .or(() -> suspected.filter(fault -> !fault.evidence().isEmpty()))
                .orElseGet(() -> new Fault(
                        Reason.ApplicationFailed,
                        "The launcher exited with code " + exitCode
                                + (isMpirun() && launch.runCount() > 0 ? PASSED_ON : ""),
                        // mpirun passes on its ranks' exit code, and they ran elsewhere.
                        launch.runCount() == 0 ? List.of(launcher) : List.of(),
                        log.evidence()));
    }

    private Fault withLog(Fault fault) {
        return fault.evidence().isEmpty() && log.isFailure() ? fault.shownBy(log.evidence()) : fault;
    }

    /** Hydra's text often names no host, but the proxy that failed first does. */
    private static Fault placed(Fault fault, Optional<Fault> suspected) {
        return fault.pods().isEmpty() && suspected.isPresent()
                ? fault.at(suspected.get().pods())
                : fault;
    }

    /** Open MPI 5 exits 0 after losing a daemon, and singletons all exit 0. */
    private Optional<Fault> despiteZero(Optional<Fault> proven) {
        if (proven.isEmpty() && log.reason() == Reason.SingletonRanks) {
            return Optional.of(Fault.of(log));
        }

        return proven.map(this::withLog)
                .or(() -> launch.latest().flatMap(this::lostProxy))
                .or(() -> isMpirun() ? noWorkerUsed() : Optional.empty());
    }

    private boolean isMpirun() {
        return !command.isEmpty()
                && IS_MPIRUN.matcher(command.getFirst()).matches()
                && !(command.size() == 2 && ONLY_ASKS.contains(command.get(1)));
    }

    /**
     * The text is believed only of a run with a proxy that did not end well. prted exits 255 when its child dies of a
     * signal, which also happens as it shuts down after a good run; then no rank is left.
     */
    private Optional<Fault> lostProxy(RunRecord run) {
        boolean said = log.reason() == Reason.ProxyLost;
        var lost = run.pods(proxy -> said
                ? proxy.failed() || proxy.stage() != ProxyRecord.Stage.EXITED
                : run.program().equals("prted")
                        && proxy.exit() == 255
                        && proxy.seen().ranks() == ProxyRecord.Ranks.ORPHANED);
        if (lost.isEmpty()) {
            return Optional.empty();
        }
        Fault fault = said ? Fault.of(log) : Fault.of(Reason.ProxyLost, "mpirun exited with code 0, but prted died");
        return Optional.of(fault.pods().isEmpty() ? fault.at(lost) : fault);
    }

    private Optional<Fault> warning() {
        if (launch.ranksOnLauncher()
                || CALLS_MPIRUN.matcher(String.join(" ", command)).find()) {
            Optional<Fault> local = noWorkerUsed();
            if (local.isPresent()) {
                return local;
            }
        }
        return launch.latest().flatMap(Ending::otherMpi);
    }

    private Optional<Fault> noWorkerUsed() {
        return needsProxies && launch.runCount() == 0
                ? Optional.of(Fault.of(
                        Reason.RanksOnLauncher, "No proxy was asked for, so every rank ran on the launcher", launcher))
                : Optional.empty();
    }

    /** The sonames tell the families apart: 12 is MPICH's and Intel's, 40 is Open MPI's. */
    private static Optional<Fault> otherMpi(RunRecord run) {
        String foreign = run.hydra() ? "libmpi.so.40" : "libmpi.so.12";
        return run.program().isEmpty() || !run.libraries().equals(Set.of(foreign))
                ? Optional.empty()
                : Optional.of(Fault.of(
                        Reason.SingletonRanks,
                        "The program needs %s, from another MPI than %s, so each process probably ran alone"
                                .formatted(foreign, run.program())));
    }

    private Optional<Fault> calledSsh() {
        boolean sshFailed = EnumSet.of(
                                Reason.HostUnreachable,
                                Reason.RemoteLoginDenied,
                                Reason.LauncherMisconfigured,
                                Reason.ExecutableNotFound,
                                Reason.NameResolutionFailed,
                                Reason.ProxyStartFailed)
                        .contains(log.reason())
                && SSH.matcher(log.detail() + " " + String.join(" ", log.evidence()))
                        .find();
        return needsProxies && sshFailed
                ? Optional.of(new Fault(
                        Reason.SshNotAvailable,
                        "The launcher called ssh, but this job's bootstrap is Exec",
                        List.of(launcher),
                        log.evidence()))
                : Optional.empty();
    }

    /** The counter covers a pod's whole life, so after several mpiruns the text has to agree. */
    private Optional<Fault> outOfMemory() {
        var pods = launch.latest().stream()
                .flatMap(run -> run.proxies().stream())
                .filter(proxy -> proxy.counters().oomKills() > 0)
                .map(ProxyRecord::host)
                .distinct()
                .toList();
        return pods.isEmpty() || (launch.runCount() > 1 && !VAGUE.contains(log.reason()))
                ? Optional.empty()
                : Optional.of(new Fault(
                        Reason.OutOfMemory,
                        "A process ran out of memory and was killed (OOM)",
                        pods,
                        log.isFailure() ? log.evidence() : List.of()));
    }
}
