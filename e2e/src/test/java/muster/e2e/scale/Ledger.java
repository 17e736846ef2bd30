package muster.e2e.scale;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import muster.api.MPIJob;
import muster.api.MPIJobStatus;
import muster.api.Names;
import muster.e2e.cluster.Space;

/** Watches a namespace for what a job's last status would not show. Closing it fails the test if any of that happened. */
final class Ledger implements AutoCloseable {
    private final Set<String> breaches = new LinkedHashSet<>();
    private final Map<Seat, String> podUids = new HashMap<>();
    private final Map<String, Seat> running = new HashMap<>();
    private final Map<String, MPIJobStatus.State> results = new HashMap<>();
    private final List<SharedIndexInformer<?>> informers;

    private record Seat(String jobUid, String attempt, String pod) {
        static Seat of(Pod pod) {
            var metadata = pod.getMetadata();
            return new Seat(
                    metadata.getOwnerReferences().getFirst().getUid(),
                    metadata.getLabels().get(Names.ATTEMPT_LABEL),
                    metadata.getName());
        }
    }

    private record Handler<T>(Consumer<T> seen, Consumer<T> gone) implements ResourceEventHandler<T> {
        @Override
        public void onAdd(T object) {
            seen.accept(object);
        }

        @Override
        public void onUpdate(T before, T object) {
            gone.accept(before);
            seen.accept(object);
        }

        @Override
        public void onDelete(T object, boolean stale) {
            gone.accept(object);
        }
    }

    Ledger(Space space) {
        informers = List.of(
                space.client().pods().withLabel(Names.JOB_LABEL).inform(new Handler<Pod>(this::see, this::forget)),
                space.client().resources(MPIJob.class).inform(new Handler<MPIJob>(this::see, job -> {})));
    }

    private synchronized void see(Pod pod) {
        Seat seat = Seat.of(pod);
        String uid = pod.getMetadata().getUid();
        if (!podUids.computeIfAbsent(seat, first -> uid).equals(uid)) {
            breaches.add(seat.pod() + " was created twice in attempt " + seat.attempt());
        }
        if ("Running".equals(pod.getStatus().getPhase())) {
            running.values().stream()
                    .filter(other -> other.jobUid().equals(seat.jobUid()))
                    .filter(other -> !other.attempt().equals(seat.attempt()))
                    .forEach(other -> breaches.add(seat + " ran beside " + other));
            running.put(uid, seat);
        }
    }

    private synchronized void forget(Pod pod) {
        running.remove(pod.getMetadata().getUid());
    }

    private synchronized void see(MPIJob job) {
        MPIJobStatus status = MPIJobStatus.of(job);
        String uid = job.getMetadata().getUid();
        if (status.finished()) {
            results.putIfAbsent(uid, status.state());
        }
        if (results.containsKey(uid) && results.get(uid) != status.state()) {
            breaches.add(job.getMetadata().getName() + " was " + results.get(uid) + " and then " + status.state());
        }
    }

    @Override
    public synchronized void close() {
        informers.forEach(SharedIndexInformer::close);
        assertThat(podUids).as("pods that the ledger saw").isNotEmpty();
        assertThat(breaches).isEmpty();
    }
}
