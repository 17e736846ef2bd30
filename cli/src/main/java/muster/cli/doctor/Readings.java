package muster.cli.doctor;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import muster.api.Names;
import muster.cli.doctor.Check.Result;

/** What the probe's ranks found on the workers, and whether that is enough. */
record Readings(List<Worker> workers) {
    static final List<String> NAMES = List.of("DNS", "/dev/shm", "limits");

    private static final long UNLIMITED = Long.MAX_VALUE;
    private static final long MIB = 1 << 20;
    private static final long RUNTIME_SHM = 64 * MIB;
    private static final long FEW_FILES = 1024;
    private static final long FEW_PROCESSES = 1024;

    private static final String LIMIT = "(\\d{1,18}|unlimited)";
    private static final Pattern LINE = Pattern.compile("doctor host=(\\S+) dns=(\\w+) shm=(\\d{0,15}) files=" + LIMIT
            + " locked=" + LIMIT + " processes=" + LIMIT);

    /** @param shm in bytes; 0 if it cannot be written, and -1 if its size is unknown */
    record Worker(String host, String dns, long shm, long files, long locked, long processes) {}

    /** Only workers count: a rank that ran on the launcher says nothing about them. */
    static Readings parse(String job, String log) {
        return new Readings(LINE.matcher(log)
                .results()
                .filter(line -> Names.workerIndex(job, line.group(1)) >= 0)
                .map(Readings::worker)
                .toList());
    }

    private static Worker worker(MatchResult line) {
        long shm = line.group(3).isEmpty() ? -1 : Long.parseLong(line.group(3)) * 1024;
        return new Worker(
                line.group(1), line.group(2), shm, limit(line.group(4)), limit(line.group(5)), limit(line.group(6)));
    }

    private static long limit(String text) {
        return text.equals("unlimited") ? UNLIMITED : Long.parseLong(text);
    }

    long hosts() {
        return workers.stream().map(Worker::host).distinct().count();
    }

    List<Check> checks() {
        return workers.isEmpty() ? NAMES.stream().map(Check::skipped).toList() : List.of(dns(), shm(), limits());
    }

    private Check dns() {
        var failed =
                workers.stream().filter(worker -> worker.dns().equals("failed")).toList();
        if (!failed.isEmpty()) {
            String where =
                    failed.getFirst().host() + (failed.size() > 1 ? " and " + (failed.size() - 1) + " more" : "");
            return new Check(
                    "DNS", Result.failed, where + " could not resolve the launcher's name: check the cluster's DNS");
        }
        return workers.stream().allMatch(worker -> worker.dns().equals("ok"))
                ? new Check("DNS", Result.ok, "every worker resolved the launcher's name")
                : new Check("DNS", Result.warning, "not tested: the image has no getent");
    }

    private Check shm() {
        long size = least(Worker::shm);
        if (size < 0) {
            return new Check("/dev/shm", Result.warning, "not tested: the image has no df");
        }
        if (size == 0) {
            return new Check("/dev/shm", Result.failed, "it is missing or cannot be written");
        }
        return size > RUNTIME_SHM
                ? new Check("/dev/shm", Result.ok, bytes(size))
                : new Check("/dev/shm", Result.warning, "only " + bytes(size) + ", which a few ranks can fill");
    }

    private Check limits() {
        long files = least(Worker::files);
        long processes = least(Worker::processes);
        long locked = least(Worker::locked);
        String found =
                "open files " + number(files) + ", processes " + number(processes) + ", locked memory " + bytes(locked);
        if (files <= FEW_FILES || processes <= FEW_PROCESSES) {
            return new Check(
                    "limits", Result.warning, found + "; for large jobs, raise the container runtime's defaults");
        }
        return new Check("limits", Result.ok, found + (locked == UNLIMITED ? "" : " (RDMA needs unlimited)"));
    }

    private long least(ToLongFunction<Worker> measure) {
        return workers.stream().mapToLong(measure).min().orElseThrow();
    }

    private static String number(long limit) {
        return limit == UNLIMITED ? "unlimited" : Long.toString(limit);
    }

    private static String bytes(long size) {
        if (size == UNLIMITED) {
            return "unlimited";
        }
        return size < MIB
                ? size / 1024 + " KiB"
                : size < 10_240 * MIB ? size / MIB + " MiB" : size / (1024 * MIB) + " GiB";
    }
}
