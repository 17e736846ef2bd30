package muster.diagnosis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A log and what it shows. In the files under {@code samples/}, each starts with a line "== Reason host... | part of the
 * detail", and lines that start with "# " are comments.
 */
record Sample(String place, Reason reason, List<String> hosts, String detail, String log) {
    static final List<Sample> ALL = load();

    @Override
    public String toString() {
        return place;
    }

    private static List<Sample> load() {
        List<Sample> samples = new ArrayList<>();
        try (var files = Files.list(Path.of("src/test/resources/samples"))) {
            for (Path file : files.sorted().toList()) {
                List<String> lines = Files.readAllLines(file);
                for (int i = 0; i < lines.size(); i++) {
                    if (lines.get(i).startsWith("== ")) {
                        samples.add(parse(file.getFileName() + ":" + (i + 1), lines.subList(i, lines.size())));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.copyOf(samples);
    }

    private static Sample parse(String place, List<String> lines) {
        String[] head = lines.getFirst().split(" \\| ", 2);
        List<String> words = List.of(head[0].split(" "));
        String log = lines.stream()
                .skip(1)
                .takeWhile(line -> !line.startsWith("== "))
                .filter(line -> !line.startsWith("# "))
                .collect(Collectors.joining("\n", "", "\n"));
        return new Sample(
                place,
                Reason.valueOf(words.get(1)),
                words.subList(2, words.size()),
                head.length > 1 ? head[1] : "",
                log);
    }
}
