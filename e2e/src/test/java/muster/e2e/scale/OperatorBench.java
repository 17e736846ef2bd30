package muster.e2e.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Exclusive;
import muster.e2e.cluster.Metrics;
import muster.e2e.cluster.Operator;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;

/** What the operator itself costs. */
@Exclusive
class OperatorBench {
    @Test
    void startUp(Space space) {
        List<Double> runs =
                Stream.generate(() -> secondsToReady(space)).limit(3).toList();
        Figures.print(
                "The operator is ready %.2f s after its JVM starts, and idles at %.0f MiB",
                Figures.median(runs, seconds -> seconds),
                OperatorProcess.leader(space).residentMebibytes());
    }

    @Test
    void unrelatedPods(Space space, Space aside) throws InterruptedException {
        var operator = OperatorProcess.leader(aside);
        double resident = operator.residentMebibytes();
        double first = operator.processorSeconds();
        double took = Figures.seconds(() -> new Load(space).createGatedPods(5000));
        double second = operator.processorSeconds();
        double grown = operator.residentMebibytes() - resident;
        Thread.sleep((long) (took * 1000));

        assertThat(operator.restarted()).as("the operator restarted").isFalse();
        Figures.print(
                "5,000 unrelated pods: %+.1f MiB, and %.2f s of processor in %.0f s, against %.2f s when idle",
                grown, second - first, took, operator.processorSeconds() - second);
        new Load(space).clear();
    }

    @Test
    void memoryAfterABurst(Space space, Space aside) throws InterruptedException {
        space.cluster().operator().stop().close();
        var operator = OperatorProcess.leader(aside);
        var load = new Load(space);
        load.submitGated(1000, 4);
        load.awaitPods(5000);
        double busy = operator.residentMebibytes();
        load.clear();
        Thread.sleep(Duration.ofMinutes(1).toMillis());

        double rested = operator.residentMebibytes();
        Figures.print(
                "With 1,000 jobs the operator holds %.0f MiB, and a minute after their deletion %.0f MiB",
                busy, rested);
        assertThat(rested).isLessThan(busy);
    }

    /** The process is killed, not its pod, so that the address at which to ask is known beforehand. */
    private static double secondsToReady(Space space) {
        space.cluster().operator().stop().close();
        var operator = OperatorProcess.leader(space);
        var client = space.cluster().client();
        String address = "/api/v1/namespaces/%s/pods/%s:8080/proxy/"
                .formatted(Operator.NAME, operator.pod().getMetadata().getName());
        operator.signal("KILL");
        // Through kubectl, since the client would pause before it tried again.
        var ask = space.kubectl("get", "--raw=" + address + "readyz");
        Await.that("the operator to be ready")
                .pollInterval(Duration.ofMillis(50))
                .until(() -> ask.run().exit() == 0);
        Instant ready = Instant.now();
        double began = new Metrics(client.raw(address + "metrics")).sum("process_start_time_seconds");
        Await.until("the kubelet to report the restart", operator::restarted);
        assertThat(began).as("process_start_time_seconds").isPositive();
        return Figures.seconds(Instant.ofEpochMilli((long) (began * 1000)), ready);
    }
}
