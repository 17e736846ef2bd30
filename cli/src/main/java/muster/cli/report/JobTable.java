package muster.cli.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import muster.api.MPIJobStatus.State;
import muster.cli.cluster.Job;
import muster.cli.terminal.Page;
import muster.cli.terminal.Style;

/** Jobs, one a row. */
public final class JobTable {
    private static final String NONE = "-";

    private JobTable() {}

    public static Page of(List<Job> jobs, boolean withNamespace, Instant now) {
        var rows = new ArrayList<List<?>>();
        rows.add(List.of("NAMESPACE", "NAME", "STATE", "WORKERS", "PROXIES", "ATTEMPT", "DURATION", "AGE", "REASON"));
        jobs.forEach(job -> rows.add(row(job, now)));
        int first = withNamespace ? 0 : 1;
        return new Page()
                .table(
                        0,
                        rows.stream().map(row -> row.subList(first, row.size())).toList());
    }

    static Style.Text state(State state) {
        var style = switch (state) {
            case Succeeded, Running -> Style.GOOD;
            case Failed -> Style.BAD;
            case Restarting -> Style.WARNING;
            case Pending, Suspended -> Style.PLAIN;
        };
        return style.of(state);
    }

    private static List<?> row(Job job, Instant now) {
        var status = job.status();
        var started = job.state() == State.Suspended ? null : status.startTime();
        return List.of(
                job.namespace(),
                job.name(),
                state(job.state()),
                job.workers(),
                status.rollCall() == null ? NONE : status.rollCall().summary(),
                status.attempt() == null ? NONE : status.attempt().number(),
                started == null
                        ? NONE
                        : Durations.age(started, Objects.requireNonNullElse(status.completionTime(), now)),
                Durations.age(job.created(), now),
                status.diagnosis() == null ? "" : status.diagnosis().reason());
    }
}
