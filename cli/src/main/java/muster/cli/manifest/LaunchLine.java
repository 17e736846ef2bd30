package muster.cli.manifest;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a user typed after {@code --}: a program with its arguments, or an mpirun line of their own. */
public record LaunchLine(List<String> words) {
    private static final Pattern LAUNCHER = Pattern.compile("(mpirun|mpiexec)(\\.\\w+)?|orterun|prterun");

    /** Words that every launcher hands on as they are. Others may be read as options, split, or dropped if empty. */
    private static final Pattern INERT = Pattern.compile("[\\w./][\\w./=,+@%-]*");

    private static final int LONGEST_STEM = 30;
    private static final int SUFFIX_RANGE = 36 * 36 * 36 * 36 * 36;

    public boolean hasLauncher() {
        return LAUNCHER.matcher(program()).matches();
    }

    public List<String> command(long ranks) {
        if (hasLauncher()) {
            return words;
        }
        var command = new ArrayList<>(List.of("mpirun", "-n", Long.toString(ranks)));
        if (words.stream().allMatch(word -> INERT.matcher(word).matches())) {
            command.addAll(words);
        } else {
            String quoted = words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
            command.addAll(List.of("/bin/sh", "-c", "exec " + quoted));
        }
        return command;
    }

    /** A new job name that recalls the program. */
    public String jobName() {
        String stem =
                program().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceFirst("^[^a-z]+", "");
        stem = stem.substring(0, Math.min(stem.length(), LONGEST_STEM)).replaceFirst("-$", "");
        return freshName(stem.isEmpty() ? "job" : stem);
    }

    public static String freshName(String stem) {
        return stem + "-" + Integer.toString(ThreadLocalRandom.current().nextInt(SUFFIX_RANGE / 36, SUFFIX_RANGE), 36);
    }

    private String program() {
        return words.getFirst().substring(words.getFirst().lastIndexOf('/') + 1);
    }
}
