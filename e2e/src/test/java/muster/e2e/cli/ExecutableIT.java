package muster.e2e.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import muster.e2e.cluster.Await;
import muster.e2e.cluster.Command;
import muster.e2e.cluster.Exclusive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the packaged plugin can show. */
// The class archive is made at a low priority, and beside other tests it would wait for minutes.
@Exclusive
class ExecutableIT {
    @Test
    void aLogFarLargerThanTheHeapIsExplained() throws IOException, InterruptedException {
        var process = Command.of(Plugin.PATH, "explain", "-", "-o", "json")
                .env("JAVA_TOOL_OPTIONS", "-Xmx64m")
                .builder()
                .redirectError(Redirect.DISCARD)
                .start();
        try (var input = process.getOutputStream()) {
            LongLog.write(input, 200);
        }
        var answer = Plugin.json(new String(process.getInputStream().readAllBytes(), UTF_8));

        assertThat(process.waitFor()).isZero();
        assertThat(answer.path("reason").asText()).isEqualTo("RankCrashed");
    }

    @Test
    void argumentsThatAreNotAsciiSurviveAnAsciiLocale() {
        String script = "\"$0\" run --image i --dry-run=client -o json -- app \"$(printf 'caf\\303\\251')\"";
        String manifest =
                Command.of("sh", "-c", script, Plugin.PATH).env("LC_ALL", "C").output();

        assertThat(Plugin.json(manifest).findValue("args").toString()).contains("caf\u00e9");
    }

    @Test
    void theFirstRunDoesNotWaitForTheClassArchiveThatItStartsToMake(@TempDir Path cache) {
        var listing = Command.of("sh", "-c", "ls \"$0\"/*", cache.toString());
        String version = Command.of("sh", "-c", "\"$0\" --version 2>&1 | cat", Plugin.PATH)
                .env("XDG_CACHE_HOME", cache.toString())
                .output();

        assertThat(version).startsWith("kubectl-mpi 0.");
        assertThat(listing.run().out()).doesNotContain(".jsa");
        Await.value(
                "the archive",
                () -> listing.run().out(),
                files -> files.contains(".jsa") && !files.contains(".classes"));
    }

    @Test
    void theOptionParserIsLoadedFromTheClassArchive() {
        assertThat(Command.of(Plugin.PATH, "--help")
                        .env("_JAVA_OPTIONS", "-Xlog:class+load")
                        .output())
                .contains("picocli.CommandLine source: shared objects file");
    }

    @ParameterizedTest
    @CsvSource({"1.8.0_452, 8", "17.0.15, 17", "24, 24"})
    void aJavaThatIsTooOldIsNamed(String version, int feature, @TempDir Path home) throws IOException {
        Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"%s\" 2025-04-15' >&2\n".formatted(version));
        assertThat(java.toFile().setExecutable(true)).isTrue();

        assertThat(Command.of("sh", "-c", "\"$0\" --version 2>&1; echo $?", Plugin.PATH)
                        .env("JAVA_HOME", home.toString())
                        .output())
                .contains("needs Java 25 or later: " + java + " is Java " + feature + ";")
                .endsWith("\n1\n");
    }

    @Test
    void bashCompletesCommandsAndOptions() {
        String script = """
                source <("$0" completion bash)
                COMP_WORDS=(kubectl-mpi run --wo) COMP_CWORD=2 COMP_LINE='kubectl-mpi run --wo'
                _complete_kubectl-mpi
                echo "${COMPREPLY[@]}"
                """;
        assertThat(Command.of("bash", "-c", script, Plugin.PATH).output()).isEqualTo("--workers\n");
    }
}
