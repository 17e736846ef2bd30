package muster.operator.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import muster.diagnosis.rollcall.ProxyRecord;
import muster.diagnosis.rollcall.ProxyRecord.Stage;
import muster.operator.Jobs;
import muster.operator.facts.Pod;
import muster.operator.manifest.Gang;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The launch with the real scripts, under each shell that this machine has. This JVM plays mpirun. */
@ParameterizedClass
@MethodSource("shells")
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class LaunchTest {
    private static final String WORKER = "job-worker-0";
    private static final Duration LONG = Duration.ofSeconds(40);

    @Parameter
    String shell;

    @TempDir
    Path root;

    private final Gang gang = Jobs.gang("{}");
    private Loop loop;
    private LocalPods pods;
    private Launches launches;

    static Stream<String> shells() {
        return Stream.of("/bin/sh", "/bin/bash", "/bin/busybox ash")
                .filter(shell -> Files.exists(Path.of(shell.split(" ")[0])));
    }

    @BeforeEach
    void makePods() throws IOException {
        loop = new Loop("test");
        pods = new LocalPods(root, shell, gang);
    }

    @AfterEach
    void stop() {
        stopOperator();
        loop.close();
        pods.close();
    }

    private void startOperator() {
        launches = new Launches(loop, pods, (job, urgent) -> {});
        launches.serve(gang, true);
    }

    private void stopOperator() {
        if (launches != null) {
            launches.stop(ResourceID.fromResource(gang.job()));
            CompletableFuture.runAsync(() -> {}, loop).join();
        }
    }

    private List<Stage> stages() {
        return launches.record(gang.token()).runs().stream()
                .flatMap(run -> run.proxies().stream())
                .map(ProxyRecord::stage)
                .toList();
    }

    @Test
    void aCommandReachesItsWorkerAsWrittenAndItsStatusComesBack() throws Exception {
        String text = "a  \"b\" \\n $(c)\n\n *";
        Process shim = pods.rsh("-x", WORKER + ".job.team.svc", "printf %s '" + text + "' >out; echo oops >&2; exit 3");
        startOperator();

        assertThat(shim.waitFor()).isEqualTo(3);
        assertThat(root.resolve(WORKER + "/out")).content().isEqualTo(text);
        assertThat(new String(shim.getErrorStream().readAllBytes(), UTF_8)).startsWith("oops\n");
    }

    @Test
    void theShimExitsOnlyOnceMpirunHasAcceptedTheProxy() throws Exception {
        startOperator();
        try (var mpirun = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path proxy = Files.writeString(
                    root.resolve("hydra_pmi_proxy"), "exec 3<>\"/dev/tcp/${2%:*}/${2#*:}\"; read -r _ <&3; exit 0");
            Process shim = pods.rsh(
                    WORKER, "bash", proxy.toString(), "--control-port", "job-launcher:" + mpirun.getLocalPort());
            await().atMost(LONG).until(() -> stages().equals(List.of(Stage.STARTED)));
            assertThat(shim.waitFor(1500, TimeUnit.MILLISECONDS)).isFalse();

            try (Socket accepted = mpirun.accept()) {
                assertThat(shim.waitFor()).isZero();
                await().atMost(LONG).until(() -> stages().equals(List.of(Stage.CONNECTED)));
                accepted.getOutputStream().write('\n');
                await().atMost(LONG).until(() -> stages().equals(List.of(Stage.EXITED)));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"10.0.0.1, 127.0.0.1, false", "10.0.0.1, 10.0.0.2, true", "127.0.0.1, 127.0.0.1, true"})
    void aWorkerIsLookedIntoOnlyIfTheLauncherCannotVouchForItsProxy(String launcher, String worker, boolean looked)
            throws Exception {
        pods.setAddress(gang.launcher(), launcher);
        pods.setAddress(WORKER, worker);
        startOperator();
        try (var connection = new Connection()) {
            Process shim = pods.rsh(WORKER, connection.command() + "; while [ -d \"$PWD\" ]; do sleep 0.1; done");

            assertThat(shim.waitFor()).isZero();

            assertThat(pods.sent.contains("brief")).isEqualTo(looked);
        }
    }

    @Test
    void endedProxiesGiveUpTheirStreamsForTheSurveyOfTheOthers() throws Exception {
        startOperator();
        try (var connection = new Connection()) {
            String command = connection.command();
            Path running = Files.createFile(root.resolve("running"));
            assertThat(pods.rsh(WORKER, command + "; while [ -e ../running ]; do sleep 0.1; done")
                            .waitFor())
                    .isZero();
            stopOperator();
            startOperator();
            for (int i = 0; i < Site.STREAMS; i++) {
                pods.rsh(WORKER, command);
            }
            await().atMost(LONG).until(() -> Collections.frequency(stages(), Stage.EXITED) == Site.STREAMS);

            Files.delete(running);
            await().atMost(LONG)
                    .until(() -> root.resolve(WORKER).toFile().list((in, name) -> name.endsWith(".exit")).length
                            > Site.STREAMS);
            launches.survey(ResourceID.fromResource(gang.job()));

            await().atMost(LONG).until(() -> launches.record(gang.token()).finalLog() != null);
            assertThat(stages()).containsOnly(Stage.EXITED);
        }
    }

    @Test
    void aRequestOutlivesItsStreamsAndTheOperatorAndStartsOnce() throws Exception {
        Path starts = root.resolve(WORKER + "/starts");
        startOperator();
        Process shim = pods.rsh(
                WORKER, "echo once >>starts; n=600; until [ -e go ] || [ $((n -= 1)) = 0 ]; do sleep 0.1; done");
        await().atMost(LONG).until(() -> Files.exists(starts));

        stopOperator();
        pods.execs.forEach(Process::destroyForcibly);
        startOperator();
        await().atMost(LONG).until(() -> stages().equals(List.of(Stage.STARTED)));
        Files.createFile(root.resolve(WORKER + "/go"));

        assertThat(shim.waitFor()).isZero();
        assertThat(starts).hasContent("once");
    }

    @Test
    void theLibrariesOfAnMpirunThatEndsAtOnceAreKnown() throws Exception {
        Path program = Files.writeString(root.resolve("program"), "\0libc.so.6\0libmpi.so.12\0");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        // Like Open MPI's, it waits for its proxy's work and not for its shim.
        Files.writeString(
                root.resolve("mpirun"),
                "%s %s/rsh %s touch ran & for _ in $(seq 4000); do [ -e ../%3$s/ran ] && exit; sleep 0.01; done; exit 1"
                        .formatted(shell, root, WORKER));
        startOperator();

        assertThat(pods.script(gang.launcher(), "mpirun", program.toString())
                        .start()
                        .waitFor())
                .isZero();

        await().atMost(LONG).until(() -> !stages().isEmpty());
        assertThat(launches.record(gang.token()).latest().orElseThrow().libraries())
                .containsExactly("libmpi.so.12");
        await().atMost(LONG).until(() -> stages().equals(List.of(Stage.EXITED)));
    }

    @Test
    void aProxyWaitsForItsWorker() throws Exception {
        Pod worker = pods.pods.remove(WORKER);
        startOperator();
        Process shim = pods.rsh(WORKER, "true");
        await().atMost(LONG).until(() -> stages().equals(List.of(Stage.WAITING)));

        pods.pods.put(WORKER, worker);

        assertThat(shim.waitFor()).isZero();
    }

    @Test
    void aHostOutsideTheJobAndTooLargeARequestAreRefusedWithoutAnExec() throws Exception {
        startOperator();

        assertThat(pods.rsh("other-worker-0", "true").waitFor()).isEqualTo(255);
        assertThat(pods.rsh(WORKER, "x".repeat(70_000)).waitFor()).isEqualTo(255);
        await().atMost(LONG).until(() -> launches.record(gang.token()).flood() != null);
        assertThat(stages()).containsExactly(Stage.UNKNOWN_HOST);
        assertThat(pods.execs).as("the relay alone").hasSize(1);
    }

    @Test
    void aPodOfAnotherAttemptRunsNothing() throws Exception {
        Path input = Files.writeString(root.resolve("input"), "u1.2 runner start 1-1-1 0000 - 1\ntouch ran\n");

        assertThat(pods.script(WORKER, "entry")
                        .redirectInput(input.toFile())
                        .start()
                        .waitFor())
                .isEqualTo(77);
        assertThat(root.resolve(WORKER)).isEmptyDirectory();
    }

    /** A proxy's connection that mpirun has accepted. */
    private static final class Connection implements AutoCloseable {
        private final ServerSocket mpirun = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        private final Socket proxy = new Socket(mpirun.getInetAddress(), mpirun.getLocalPort());
        private final Socket accepted = mpirun.accept();

        Connection() throws IOException {}

        /** It does nothing, and reads as that proxy's. */
        String command() {
            return ": hydra_pmi_proxy --control-port job-launcher:" + proxy.getPort();
        }

        @Override
        public void close() throws IOException {
            accepted.close();
            proxy.close();
            mpirun.close();
        }
    }
}
