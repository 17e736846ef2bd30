package muster.operator.lifecycle;

import static muster.api.ConditionType.Failed;
import static muster.api.ConditionType.Restarting;
import static muster.api.ConditionType.Succeeded;
import static muster.api.ConditionType.WorkersReady;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import muster.api.JobCondition;
import muster.api.MPIJobStatus;
import muster.api.MPIJobStatus.State;
import muster.api.Retries;
import muster.operator.Pods;
import muster.operator.facts.Part;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleTest {
    private static final String LAUNCHER = "job-launcher";
    private static final String WORKER = "job-worker-1";

    @Test
    void aJobRunsSucceedsAndFreesItsWorkers() {
        var world = new World("{}").runAll();
        assertThat(world.status.state()).isEqualTo(State.Running);
        assertThat(world.status.replicaStatuses().get("Worker").active()).isEqualTo(2);

        world.exit(LAUNCHER, 0).finishDeletions();

        assertThat(world.status.conditions())
                .last()
                .extracting(JobCondition::type)
                .isEqualTo("Succeeded");
        assertThat(world.status.diagnosis()).isNull();
        assertThat(world.pods).containsOnlyKeys(LAUNCHER);
        assertThat(world.reconcile(0))
                .extracting(Plan::status, Plan::actions, Plan::wakeAt)
                .containsExactly(world.status, List.of(), null);
    }

    @Test
    void aFailureRestartsTheGangAfterAPauseUntilTheBudgetIsSpent() {
        var world = new World("runPolicy: {backoffLimit: 1}")
                .runAll()
                .exit(LAUNCHER, 3)
                .finishDeletions();
        assertThat(world.condition(Restarting).message()).contains("exited with code 3");
        assertThat(world.pods).as("the log stays through the pause").containsOnlyKeys(LAUNCHER);

        world.after(2).finishDeletions().runAll().exit(LAUNCHER, 3);

        assertThat(world.births).hasSize(6);
        assertThat(world.condition(Failed).message()).endsWith("No retry is left: backoffLimit is 1.");
        assertThat(world.status.retries().history())
                .extracting(Retries.Ended::attempt)
                .containsExactly(1, 2);
    }

    @Test
    void aLargeJobsServiceWaitsForItsWorkersAddressesWhileTheyAreComing() {
        String large = "mpiReplicaSpecs: {Worker: {replicas: 32}}";
        String huge = "mpiReplicaSpecs: {Worker: {replicas: 200}}";
        var stuck = new World(large).settle();
        stuck.change(WORKER, pod -> Pods.condition(pod, "PodScheduled", false, "Unschedulable", stuck.now));

        assertThat(List.of(
                        new World(large).settle().after(15),
                        new World(huge).settle().after(89)))
                .allSatisfy(world -> assertThat(world.parts).containsOnlyKeys(Part.CONFIG));
        assertThat(List.of(
                        new World(large).runAll(),
                        new World(large).settle().after(16),
                        new World(huge).settle().after(90),
                        stuck.settle(),
                        new World("{}").settle(),
                        new World(large + "\nelastic: true").settle()))
                .allSatisfy(world -> assertThat(world.parts).containsKey(Part.SERVICE));
    }

    @Test
    void aCauseThatNoRetryCanHelpFailsAtOnce() {
        var world = new World("{}").runAll();
        world.change(WORKER, pod -> Pods.exit(pod, 137, "OOMKilled", world.now));

        assertThat(world.settle().condition(Failed).message()).contains("out of memory", WORKER + " on node2 (zone b)");
    }

    @ParameterizedTest
    @CsvSource({"EvictionByEvictionAPI, PodEvicted", "PreemptionByScheduler, PodPreempted", "DeletionByPodGC, NodeLost"
    })
    void aDisruptionHasItsOwnBudgetAndTheLauncherGoesLast(String mark, String reason) {
        var world = new World("runPolicy: {backoffLimit: 0}").runAll();
        world.change(WORKER, pod -> Pods.condition(pod, "DisruptionTarget", true, mark, world.now));
        assertThat(world.settle().status.state())
                .as("before the eviction is granted")
                .isEqualTo(State.Running);

        world.change(WORKER, pod -> Pods.delete(pod, world.now));

        assertThat(world.settle().condition(Restarting).reason()).isEqualTo(reason);
        assertThat(world.deleted()).containsExactly("job-worker-0", WORKER);
        assertThat(world.status.retries())
                .extracting(Retries::failures, Retries::disruptions)
                .containsExactly(0, 1);
    }

    @Test
    void aLauncherThatExitsZeroAfterADisruptionHasNotSucceeded() {
        var world = new World("{}").runAll();
        world.change(WORKER, pod -> Pods.delete(pod, world.now));

        assertThat(world.exit(LAUNCHER, 0).status.state()).isEqualTo(State.Restarting);
    }

    @Test
    void aLauncherThatEndedBeforeASuspensionKeepsItsResult() {
        var world = new World("{}").runAll();
        world.edit("runPolicy: {suspend: true}");

        assertThat(world.exit(LAUNCHER, 0).status.holds(Succeeded)).isTrue();
    }

    @Test
    void aLostNodesPodsAreForcedOutAndTheNodeIsAvoidedAfterTheSecondTime() {
        var world = new World("{}");
        for (int attempt = 1; attempt <= 2; attempt++) {
            world.runAll().change(WORKER, pod -> Pods.condition(pod, "Ready", false, null, world.now));
            assertThat(world.after(29).status.state()).isEqualTo(State.Running);
            assertThat(world.after(1).condition(Restarting).reason()).isEqualTo("NodeLost");
            world.remove("job-worker-0");
            world.settle().remove(LAUNCHER);
            assertThat(world.after(59).pods).containsOnlyKeys(WORKER);
            assertThat(world.after(1).pods.get(WORKER).toString().contains("NotIn"))
                    .isEqualTo(attempt == 2);
        }
    }

    @Test
    void aNameServerOnALostNodeIsForcedOutAndReplaced() {
        String server = "ocean-nameserver";
        var world = new World("nameService: ocean").runAll().runAll();
        String uid = world.pod(server).uid();

        world.change(server, pod -> Pods.condition(pod, "Ready", false, null, world.now));

        assertThat(world.after(29).deleted()).isEmpty();
        assertThat(world.after(1).deleted()).containsExactly(server);
        assertThat(world.after(59).pod(server).uid()).isEqualTo(uid);
        assertThat(world.after(1).pod(server).uid()).isNotEqualTo(uid);
        assertThat(world.status.state()).isEqualTo(State.Running);
    }

    @Test
    void aSuspendedJobHoldsItsQuotaUntilItsPodsHaveGoneAndResumesFromTheNewSpec() {
        var world = new World("{}").runAll();
        world.edit("runPolicy: {suspend: true}");
        assertThat(world.settle().status.replicaStatuses().get("Worker").active())
                .isEqualTo(2);
        assertThat(world.finishDeletions().status.replicaStatuses().values()).allMatch(pods -> pods.active() == 0);

        world.now = world.now.plusSeconds(100);
        world.edit("mpiReplicaSpecs: {Worker: {template: {spec: {nodeSelector: {pool: a}}}}}");

        assertThat(world.settle().pods.get(WORKER).at("/spec/nodeSelector/pool").asText())
                .isEqualTo("a");
        assertThat(world.status.startTime()).isEqualTo(world.now);
        assertThat(world.status.retries()).isNull();
    }

    @Test
    void aSuspensionThatIsOverBeforeItIsSeenStillRenewsThePods() {
        var world = new World("{}").runAll();
        world.edit("runPolicy: {suspend: true}");
        world.edit("mpiReplicaSpecs: {Worker: {template: {spec: {nodeSelector: {pool: a}}}}}");

        assertThat(world.settle()
                        .finishDeletions()
                        .pods
                        .get(WORKER)
                        .at("/spec/nodeSelector/pool")
                        .asText())
                .isEqualTo("a");
        assertThat(world.status.retries()).isNull();
    }

    @Test
    void theDeadlineNamesWhatHeldTheJobUp() {
        var world = new World("runPolicy: {activeDeadlineSeconds: 20}").settle();
        world.change(WORKER, pod -> Pods.waitFor(pod, "ErrImagePull", "no such tag"));
        assertThat(world.settle().condition(WorkersReady).message()).contains("no such tag", WORKER);

        world.after(20).finishDeletions();

        assertThat(world.condition(Failed).reason()).isEqualTo("DeadlineExceeded");
        assertThat(world.pods)
                .as("a launcher that has not started must never do so")
                .isEmpty();
    }

    @Test
    void timeToLiveRemovesTheObjectsAndNothingRunsAgain() {
        var world = new World("runPolicy: {ttlSecondsAfterFinished: 5, cleanPodPolicy: None}")
                .runAll()
                .exit(LAUNCHER, 0);
        assertThat(world.after(4).deleted()).isEmpty();

        world.after(1).finishDeletions().restartOperator();

        assertThat(world.settle().pods).isEmpty();
        assertThat(world.parts).isEmpty();
        assertThat(world.status.replicaStatuses().get("Launcher").succeeded()).isOne();
        assertThat(world.actions).noneMatch(Action.DeleteJob.class::isInstance);
    }

    @Test
    void anElasticJobReplacesAWorkerAndShrinksFromTheTop() {
        var world = new World("elastic: true").runAll();
        world.change("job-worker-0", pod -> Pods.delete(pod, world.now));
        world.settle().finishDeletions().runAll().edit("{elastic: true, mpiReplicaSpecs: {Worker: {replicas: 1}}}");

        assertThat(world.settle().finishDeletions().pods).containsOnlyKeys(LAUNCHER, "job-worker-0");
        assertThat(world.births)
                .containsExactly("job-launcher#1", "job-worker-0#1", "job-worker-1#1", "job-worker-0#1");
        assertThat(world.status.state()).isEqualTo(State.Running);
    }

    @Test
    void podsMadeBeforeTheFirstStatusAreTakenUpAndNotMadeAgain() {
        var world = new World("{}").runAll();
        world.status = MPIJobStatus.NONE;
        world.restartOperator();

        assertThat(world.settle().status.state()).isEqualTo(State.Running);
        assertThat(world.births).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mpiReplicaSpecs: {Launcher: null}             | Launcher is required
            mpiReplicaSpecs: {Launcher: {replicas: 2}}    | Launcher.replicas must be 1
            mpiReplicaSpecs: {Worker: {replicas: 100000}} | Worker.replicas must be
            """)
    void whatAnotherCrdLetThroughFailsWithTheField(String spec, String message) {
        var world = new World(spec).settle();

        assertThat(world.condition(Failed).message()).contains(message);
        assertThat(world.pods).isEmpty();
    }
}
