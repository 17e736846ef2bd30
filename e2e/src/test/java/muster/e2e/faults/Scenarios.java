package muster.e2e.faults;

import static muster.e2e.cluster.Flavor.INTEL;
import static muster.e2e.cluster.Flavor.MPICH;
import static muster.e2e.cluster.Flavor.MPICH3;
import static muster.e2e.cluster.Flavor.OPENMPI;
import static muster.e2e.cluster.Flavor.OPENMPI4;
import static muster.e2e.faults.Scenario.PROBE;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import muster.api.MPIJobSpec.Implementation;
import muster.diagnosis.Reason;
import muster.e2e.cluster.Faults.Fault;
import muster.e2e.cluster.Flavor;
import muster.e2e.cluster.Job;
import muster.e2e.cluster.Manifest;
import org.junit.jupiter.params.provider.Arguments;

/** The faults that every launcher is put through. */
final class Scenarios {
    private static final String FIRST = "job-worker-0";
    private static final String SECOND = "job-worker-1";
    private static final String PROXY = "hydra_\\w*proxy|prted|orted";

    private Scenarios() {}

    static Stream<Arguments> quick() {
        return cross(scenario -> scenario.quickFlavors);
    }

    static Stream<Arguments> all() {
        return cross(scenario -> scenario.flavors);
    }

    private static Stream<Arguments> cross(Function<Scenario, Collection<Flavor>> flavors) {
        return Stream.of(ofNetwork(), ofExec(), ofProxyStart(), ofPods(), ofCommandLine(), ofRanks())
                .flatMap(List::stream)
                .flatMap(scenario -> flavors.apply(scenario).stream().map(flavor -> Arguments.of(scenario, flavor)));
    }

    private static List<Scenario> ofNetwork() {
        return List.of(
                new Scenario("connect-back-refused", Reason.ProxyConnectionFailed)
                        .beforeMpirun(job -> Firewall.connectBack(job, Firewall.REFUSE))
                        .says("refused")
                        .blames(FIRST, SECOND)
                        .quick(OPENMPI4),
                new Scenario("connect-back-refused-in-script", Reason.ProxyConnectionFailed)
                        .inScript()
                        .beforeMpirun(job -> Firewall.connectBack(job, Firewall.REFUSE))
                        .says("refused")
                        .blames(FIRST, SECOND)
                        .quick(MPICH3),
                new Scenario("connect-back-dropped", Reason.ProxyConnectionFailed)
                        .beforeMpirun(job -> Firewall.connectBack(job, Firewall.DROP))
                        .says("no answer|timed out")
                        .blames(FIRST, SECOND)
                        .endsAtTimeout()
                        .quick(OPENMPI),
                new Scenario("dns-silent", Reason.NameResolutionFailed)
                        .only(MPICH)
                        .beforeMpirun(Firewall::launchersDns)
                        .says("DNS")
                        .endsAtTimeout()
                        .quick(MPICH),
                new Scenario("loopback-interface", Reason.ProxyConnectionFailed, Reason.LauncherMisconfigured)
                        .with(manifest -> manifest.spec("networkInterface: lo"))
                        .says("127\\.0\\.0\\.1|\\blo\\b")
                        .quick(OPENMPI4));
    }

    private static List<Scenario> ofExec() {
        return List.of(
                new Scenario("exec-refused", Reason.ExecRefused)
                        .beforeMpirun(job -> ExecBarrier.refuse(job.space(), SECOND))
                        .says(ExecBarrier.REFUSAL)
                        .blames(SECOND)
                        .quick(MPICH3),
                new Scenario("exec-keeps-failing", Reason.ExecFailed)
                        .beforeMpirun(job -> ExecBarrier.fail(job.space(), SECOND))
                        .blames(SECOND)
                        .endsAtTimeout());
    }

    private static List<Scenario> ofProxyStart() {
        return List.of(
                new Scenario("no-proxy", Reason.ProxyNotFound)
                        .withFlavor((manifest, flavor) ->
                                workersOf(manifest, flavor.implementation() == Implementation.MPICH ? OPENMPI : MPICH))
                        .says(PROXY)
                        .blames(FIRST, SECOND)
                        .quick(MPICH3, OPENMPI),
                new Scenario("proxy-of-other-version", Reason.VersionMismatch)
                        .only(MPICH, MPICH3)
                        .withFlavor((manifest, flavor) -> workersOf(manifest, flavor == MPICH ? MPICH3 : MPICH))
                        .quick(MPICH),
                withProxy("proxy-exits-1", "exit 1").says("status 1").quick(MPICH3),
                withProxy("proxy-exits-0", "exit 0").says("status 0").quick(INTEL),
                withProxy("proxy-never-dials", "exec sleep 600").endsAtTimeout());
    }

    private static List<Scenario> ofPods() {
        return List.of(
                new Scenario("no-image", Reason.ImagePullFailed)
                        .with(manifest -> manifest.worker("{image: 'localhost/absent:1', imagePullPolicy: Never}"))
                        .says("localhost/absent")
                        .quick(MPICH3),
                new Scenario("unschedulable", Reason.Unschedulable)
                        .with(manifest -> manifest.worker("resources: {limits: {cpu: '999'}}"))
                        .says("Insufficient cpu")
                        .quick(OPENMPI4),
                new Scenario("worker-deleted", Reason.PodDeleted)
                        .whileRanksRun(job -> {
                            job.worker(1).withGracePeriod(1).delete();
                            return () -> {};
                        })
                        .says("delet")
                        .blames(SECOND)
                        .quick(OPENMPI),
                new Scenario("container-killed", Reason.ContainerFailed)
                        .with(manifest -> manifest.worker(
                                "command: [sh, -c, 'until [ -e /tmp/stop ]; do sleep 0.5; done; exit 137']"))
                        .whileRanksRun(inSecondWorker("touch /tmp/stop"))
                        .says("137")
                        .blames(SECOND)
                        .quick(OPENMPI),
                new Scenario("proxy-killed", Reason.ProxyLost)
                        .whileRanksRun(inSecondWorker("kill -KILL $(ps -o ppid= -C probe)"))
                        .namesProxysSignal("SIGKILL")
                        .blames(SECOND)
                        .quick(INTEL, OPENMPI),
                new Scenario("proxy-segv", Reason.ProxyLost)
                        .with(manifest -> manifest.spec("networkInterface: eth0"))
                        .whileRanksRun(inSecondWorker("kill -SEGV $(ps -o ppid= -C probe)"))
                        .namesProxysSignal("SIGSEGV")
                        .blames(SECOND)
                        .quick(MPICH3));
    }

    private static List<Scenario> ofCommandLine() {
        return List.of(
                new Scenario("no-program", Reason.ExecutableNotFound)
                        .mpirun("/absent/program")
                        .says("/absent/program")
                        .quick(OPENMPI),
                new Scenario("no-program-on-one-host", Reason.ExecutableNotFound)
                        .with(Scenarios::asRoot)
                        .beforeMpirun(inSecondWorker("rm " + PROBE))
                        .says(PROBE)
                        .blames(SECOND)
                        .quick(MPICH),
                new Scenario("no-interface-by-option", Reason.LauncherMisconfigured)
                        .only(MPICH, MPICH3, INTEL)
                        .mpirun("-iface", "absent0", PROBE)
                        .says("absent0")
                        .quick(INTEL),
                new Scenario("no-interface-by-field", Reason.LauncherMisconfigured)
                        .with(manifest -> manifest.spec("networkInterface: absent0"))
                        .says("absent0")
                        .quick(OPENMPI),
                new Scenario("no-working-directory", Reason.ExecutableNotFound)
                        .only(MPICH, MPICH3)
                        .with(manifest -> manifest.launcher("workingDir: /only-in-launcher"))
                        .says("/only-in-launcher")
                        .quick(MPICH),
                new Scenario("too-many-ranks", Reason.InsufficientSlots)
                        .only(OPENMPI, OPENMPI4)
                        .mpirun("-n", "5", PROBE)
                        .quick(OPENMPI4));
    }

    private static List<Scenario> ofRanks() {
        return List.of(
                new Scenario("rank-segv", Reason.RankCrashed)
                        .mpirun(PROBE, "segv")
                        .says("SIGSEGV|Segmentation|signal 11")
                        .blames(SECOND)
                        .quick(MPICH, INTEL),
                new Scenario("rank-killed", Reason.RankKilled)
                        .whileRanksRun(inSecondWorker("kill -KILL $(ps -o pid= -C probe)"))
                        .blames(SECOND)
                        .quick(MPICH3),
                new Scenario("rank-abort", Reason.ApplicationFailed)
                        .mpirun(PROBE, "abort")
                        .says("(?i)(?<!gives it to MPI_)abort", "\\b42\\b")
                        .only(MPICH, INTEL, OPENMPI, OPENMPI4)
                        .quick(MPICH, INTEL),
                // Its mpirun can end before it has printed the abort, and then only the code is known.
                new Scenario("rank-abort-unprinted", Reason.ApplicationFailed)
                        .mpirun(PROBE, "abort")
                        .says("\\b42\\b")
                        .only(MPICH3),
                new Scenario("rank-exits-3", Reason.ApplicationFailed)
                        .mpirun(PROBE, "exit")
                        .says("\\b3\\b")
                        .only(OPENMPI, OPENMPI4)
                        .quick(OPENMPI4),
                // These two launchers do not say how the rank ended.
                new Scenario("rank-exits-unremarked", Reason.ApplicationFailed)
                        .mpirun(PROBE, "exit")
                        .only(MPICH3, INTEL),
                new Scenario("rank-exits-among-many", Reason.ApplicationFailed)
                        .with(manifest -> manifest.slots(3))
                        .mpirun(PROBE, "exit")
                        .endsAtTimeout(),
                new Scenario("rank-segv-among-many", Reason.RankCrashed)
                        .with(manifest -> manifest.slots(8))
                        .mpirun(PROBE, "segv")
                        .blames(SECOND),
                new Scenario("rank-exits-unnoticed", Reason.ApplicationFailed)
                        .mpirun(PROBE, "exit")
                        .says("MPI_Finalize")
                        .blames(SECOND)
                        .endsAtTimeout()
                        .only(MPICH)
                        .quick(MPICH),
                new Scenario("rank-exits-unnoticed-after-the-streams-have-closed", Reason.ApplicationFailed)
                        .mpirun("sh", "-c", "sleep 25; exec " + PROBE + " exit")
                        .says("MPI_Finalize")
                        .blames(SECOND)
                        .endsAtTimeout()
                        .only(MPICH),
                new Scenario("rank-oom", Reason.OutOfMemory)
                        .mpirun(PROBE, "oom")
                        .with(manifest -> manifest.worker("resources: {limits: {memory: 400Mi}}"))
                        .says("OOM")
                        .blames(SECOND)
                        .quick(MPICH3));
    }

    /** The second worker's proxy is swapped for a script. */
    private static Scenario withProxy(String name, String script) {
        return new Scenario(name, Reason.ProxyStartFailed)
                .with(Scenarios::asRoot)
                .beforeMpirun(inSecondWorker("""
                        cd /usr/local/bin
                        for proxy in hydra_pmi_proxy hydra_bstrap_proxy orted prted; do
                          rm -f $proxy && printf '#!/bin/sh\\n%s\\n' >$proxy && chmod +x $proxy
                        done
                        """.formatted(script)))
                .blames(SECOND);
    }

    private static Function<Job, Fault> inSecondWorker(String script) {
        return job -> {
            // The script may end the container that it runs in, and its exit status with it.
            job.exec(job.worker(1), script).run();
            return () -> {};
        };
    }

    private static void workersOf(Manifest manifest, Flavor flavor) {
        manifest.worker("image: '" + flavor.image() + "'");
    }

    private static void asRoot(Manifest manifest) {
        manifest.containers("securityContext: null");
    }
}
