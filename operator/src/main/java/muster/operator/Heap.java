package muster.operator;

import java.time.Duration;
import muster.operator.launch.Loop;

/**
 * Gives memory back after a large launch or a burst of jobs. The serial collector grows its old generation to the limit
 * before it collects it, and has no timer of its own.
 */
final class Heap {
    private static final Duration PERIOD = Duration.ofSeconds(20);
    /** An idle operator's heap stays below this. */
    private static final long SMALL_BYTES = 36L << 20;

    private Heap() {}

    static void keepSmall(Loop loop) {
        loop.after(PERIOD, () -> {
            if (Runtime.getRuntime().totalMemory() > SMALL_BYTES) {
                System.gc();
            }
            keepSmall(loop);
        });
    }
}
