package muster.operator.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import muster.api.ConditionType;
import muster.api.MPIJobStatus;
import muster.api.Names;
import muster.api.Retries;
import muster.api.RollCall;
import muster.diagnosis.Finding;
import muster.diagnosis.LogReader;
import muster.diagnosis.Reason;
import muster.diagnosis.rollcall.LaunchRecord;
import muster.diagnosis.rollcall.ProxyRecord;
import muster.diagnosis.rollcall.ProxyRecord.Stage;
import muster.diagnosis.rollcall.RunRecord;
import muster.operator.Jobs;
import muster.operator.Pods;
import muster.operator.facts.Part;
import org.junit.jupiter.api.Test;

class RollCallsTest {
    private static final Finding NOTHING = LogReader.explain("");

    private static void dial(World world, int pid, IntFunction<Stage> stage, Finding errors) {
        var proxies = IntStream.range(0, world.job.getSpec().workers())
                .mapToObj(i -> new ProxyRecord(
                        Names.worker(world.job.getMetadata().getName(), i),
                        stage.apply(i),
                        world.now,
                        new ProxyRecord.Seen(
                                false, stage.apply(i) == Stage.CONNECTED, false, ProxyRecord.Ranks.UNREMARKABLE),
                        0,
                        ProxyRecord.Counters.UNKNOWN,
                        errors))
                .toList();
        var run = new RunRecord(pid, "10.0.0.9:4000", "hydra_pmi_proxy", proxies, null, null, null, Set.of(), null);
        world.launch = new LaunchRecord(List.of(run), 1, null, null, null, false, null);
    }

    @Test
    void silenceIsReportedAfterFiveSecondsAndEndsMpirunAfterSixty() {
        var world = new World("{}").runAll();
        dial(world, 7, i -> i == 0 ? Stage.CONNECTED : Stage.DIALLING, NOTHING);
        assertThat(world.after(4).status.diagnosis()).isNull();

        assertThat(world.after(1).condition(ConditionType.ProxiesConnected).message())
                .startsWith("1 of 2 proxies could not connect to the launcher at 10.0.0.9:4000: no answer."
                        + " job-worker-1 on node2 (zone b); the 1 on node1 connected. Check");
        assertThat(world.status.rollCall().nodes())
                .containsExactly(new RollCall.Node("node2", 1, 0, 1), new RollCall.Node("node1", 1, 1, 0));
        assertThat(world.after(54).actions).noneMatch(Action.Abort.class::isInstance);
        assertThat(world.after(1).actions).anyMatch(Action.Abort.class::isInstance);
        assertThat(world.status.state()).as("a script may go on").isEqualTo(MPIJobStatus.State.Running);
    }

    @Test
    void aProxyThatConnectsLateClearsTheDiagnosis() {
        var world = new World("{}").runAll();
        dial(world, 7, i -> Stage.DIALLING, NOTHING);
        assertThat(world.after(10).status.diagnosis()).isNotNull();

        dial(world, 7, i -> Stage.CONNECTED, NOTHING);

        assertThat(world.settle().status.diagnosis()).isNull();
        assertThat(world.condition(ConditionType.ProxiesConnected).holds()).isTrue();
    }

    @Test
    void aLargeJobsServiceWaitsPastItsDeadlineWhileMpirunWaitsForWorkers() {
        var world = new World("mpiReplicaSpecs: {Worker: {replicas: 200}}").settle();
        dial(world, 7, i -> i == 0 ? Stage.CONNECTED : Stage.WAITING, NOTHING);
        assertThat(world.after(120).parts).doesNotContainKey(Part.SERVICE);

        dial(world, 7, i -> Stage.CONNECTED, NOTHING);

        assertThat(world.settle().parts).containsKey(Part.SERVICE);
    }

    @Test
    void theStatusStaysUnder32KiBAtItsWorst() {
        var world = new World("{runPolicy: {backoffLimit: 4}, mpiReplicaSpecs: {Worker: {replicas: 2048}}}");
        world.job.getMetadata().setName("j".repeat(51));
        var noise = new Finding(
                Reason.Unknown,
                List.of(),
                "<".repeat(5000),
                IntStream.range(0, 50).mapToObj(i -> i + "é<\"".repeat(2000)).toList());
        for (int attempt = 1; attempt <= 5; attempt++) {
            world.launch = LaunchRecord.NONE;
            world.after(300).finishDeletions();
            for (String name : world.pods.keySet()) {
                world.change(
                        name,
                        pod -> Pods.run(pod, name.substring(name.lastIndexOf('-') + 1) + "n".repeat(90), world.now));
            }
            dial(world, 1, i -> Stage.EXEC_FAILING, noise);
            world.after(60);
        }

        assertThat(world.status.diagnosis().podCount()).isEqualTo(2048);
        assertThat(world.status.retries().history())
                .extracting(Retries.Ended::attempt)
                .containsExactly(1, 3, 4, 5);
        assertThat(Jobs.JSON.asJson(world.status).replace("<", "\\u003c").getBytes(UTF_8).length)
                .isLessThan(32 * 1024);
    }
}
