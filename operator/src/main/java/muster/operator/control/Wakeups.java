package muster.operator.control;

import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceAction;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceEvent;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import muster.api.MPIJob;
import muster.operator.launch.Loop;

/** Has a job decided again. A decision takes time in proportion to its pods, so their changes are gathered first. */
final class Wakeups extends AbstractEventSource<Void, MPIJob> {
    private static final List<Duration> AFTER_DELETION =
            List.of(Duration.ofMillis(100), Duration.ofSeconds(2), Duration.ofSeconds(20));

    private final Loop loop;
    private final Function<ResourceID, Duration> pause;
    private final Set<ResourceID> gathering = ConcurrentHashMap.newKeySet();

    Wakeups(Loop loop, Function<ResourceID, Duration> pause) {
        super(Void.class, "wakeups");
        this.loop = loop;
        this.pause = pause;
    }

    void wake(ResourceID job, boolean urgent) {
        if (urgent) {
            fire(job);
        } else if (isRunning() && gathering.add(job)) {
            loop.after(pause.apply(job), () -> {
                gathering.remove(job);
                fire(job);
            });
        }
    }

    /**
     * When a deletion's round ends, the SDK forgets the name, even if a new job has taken it meanwhile, and then heeds
     * only events of the job itself. Nothing tells when that round has ended, so such a job is announced more than once.
     */
    void wakeSuccessor(ResourceID name, Function<ResourceID, Optional<MPIJob>> jobs) {
        AFTER_DELETION.forEach(delay -> loop.after(
                delay,
                () -> jobs.apply(name)
                        .filter(job -> isRunning())
                        .ifPresent(job ->
                                getEventHandler().handleEvent(new ResourceEvent(ResourceAction.ADDED, name, job)))));
    }

    private void fire(ResourceID job) {
        if (isRunning()) {
            getEventHandler().handleEvent(new Event(job));
        }
    }

    @Override
    public Set<Void> getSecondaryResources(MPIJob job) {
        return Set.of();
    }
}
