package muster.diagnosis.rollcall;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import muster.diagnosis.LogReader;
import muster.diagnosis.Reason;
import muster.diagnosis.rollcall.ProxyRecord.Counters;
import muster.diagnosis.rollcall.ProxyRecord.Ranks;
import muster.diagnosis.rollcall.ProxyRecord.Seen;
import muster.diagnosis.rollcall.ProxyRecord.Stage;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HangTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            step 12 of 40                                                  | ApplicationFailed
            pmi1_publish(238): Publish failed for service name tides       | ConnectAcceptFailed
            MPIDU_Init_shm_alloc(140): unable to allocate shared memory    | SharedMemoryFailed
            APPLICATION TERMINATED WITH THE EXIT STRING: Killed (signal 9) | ApplicationFailed
            """)
    void theLogSaysWhyARankLeftOnlyIfThatCannotBeAConsequence(String log, Reason reason) {
        var seen = new Seen(false, true, false, Ranks.UNFINALIZED);
        var left = new ProxyRecord("w1", Stage.EXITED, NOW, seen, 0, Counters.UNKNOWN, LogReader.explain(""));
        var look = new RunRecord.CheckUp(NOW, 2, true, LogReader.explain(log), NOW, List.of());
        var run = new RunRecord(7, "10.0.0.9:4000", "hydra_pmi_proxy", List.of(left), null, null, look, Set.of(), null);

        Fault fault = Hang.of(run, Optional.empty(), Duration.ofSeconds(60))
                .orElseThrow()
                .fault();

        assertThat(fault.reason()).isEqualTo(reason);
        assertThat(fault.pods()).containsExactly("w1");
    }
}
