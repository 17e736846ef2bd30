package muster.cli.doctor;

import java.util.List;
import java.util.Locale;
import muster.cli.terminal.Page;
import muster.cli.terminal.Style;

/** One thing that the doctor looked at. */
public record Check(String name, Result result, String detail) {
    /** A check is skipped when an earlier failure left nothing to see. */
    public enum Result {
        ok,
        warning,
        failed,
        skipped
    }

    static Check skipped(String name) {
        return new Check(name, Result.skipped, "");
    }

    public static boolean allPassed(List<Check> checks) {
        return checks.stream().noneMatch(check -> check.result == Result.failed);
    }

    public static Page table(List<Check> checks) {
        return new Page().table(0, checks.stream().map(Check::row).toList());
    }

    private List<?> row() {
        var style = switch (result) {
            case ok -> Style.GOOD;
            case warning -> Style.WARNING;
            case failed -> Style.BAD;
            case skipped -> Style.PLAIN;
        };
        return List.of(
                style.of(result == Result.failed ? result.name().toUpperCase(Locale.ROOT) : result), name, detail);
    }
}
