package muster.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import muster.cli.cluster.Job;
import muster.cli.cluster.Jobs;
import muster.cli.follow.Follower;
import muster.cli.manifest.LaunchLine;
import muster.cli.manifest.ManifestFile;
import muster.cli.terminal.Input;
import muster.cli.terminal.Page;
import muster.cli.terminal.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        header = "Submit a job, stream its output and exit with its exit code.",
        customSynopsis = {
            "kubectl mpi run --image IMAGE [OPTIONS] -- PROGRAM [ARGUMENT...]",
            "       kubectl mpi run -f FILE [OPTIONS]"
        },
        description = "Ctrl-C leaves the job running.")
final class RunCommand extends Subcommand {
    enum DryRun {
        none,
        client,
        server
    }

    @Parameters(paramLabel = "PROGRAM", description = "The program and its arguments, or a whole mpirun line.")
    List<String> program = List.of();

    @Mixin(name = "job")
    JobOptions options = new JobOptions();

    @Option(
            names = {"-f", "--filename"},
            paramLabel = "FILE",
            description = "An MPIJob in YAML or JSON, instead of the options above; - is standard input.")
    List<String> files = List.of();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The job's name. Default: the manifest's, or a new one.")
    @Nullable
    String name;

    @Option(
            names = "--label",
            paramLabel = "KEY=VALUE",
            description = "A label for the job, such as Kueue's queue name.")
    Map<String, String> labels = new LinkedHashMap<>();

    @Option(
            names = {"-d", "--detach"},
            description = "Print the job's name, and do not wait.")
    boolean detach;

    @Option(
            names = "--dry-run",
            paramLabel = "WHERE",
            arity = "0..1",
            fallbackValue = "client",
            description = "client: only make the manifest. server: have it checked too.")
    DryRun dryRun = DryRun.none;

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        var manifest = files.isEmpty() ? fromOptions() : fromFile();
        String namespace = applyMetadata(manifest.withObject("/metadata"));
        if (dryRun == DryRun.client) {

            output.print(terminal(), manifest, () -> new Page().line(title(manifest.path("metadata")), "(dry run)"));
            return 0;
        }
        var jobs = namespace.isEmpty() ? connect() : connect().in(namespace);
        if (dryRun == DryRun.none && !detach) {
            return attend(jobs, manifest);
        }
        var job = jobs.create(manifest, dryRun == DryRun.server);
        output.print(
                terminal(), job.json(), () -> new Page().line(job.name(), dryRun == DryRun.server ? "(dry run)" : ""));
        return 0;
    }

    private int attend(Jobs jobs, ObjectNode manifest) {
        if (output.format != null) {
            terminal().divertJobOutput();
        }
        var follower = new Follower(jobs, terminal(), cluster().flags());
        var job = follower.follow(() -> submit(jobs, manifest), "");
        follower.tellResult(job);
        output.print(terminal(), job.json(), Page::new);
        return job.exitCode();
    }

    private Job submit(Jobs jobs, ObjectNode manifest) {
        var job = jobs.create(manifest, false);
        terminal().note(job.name() + ": created in namespace " + job.namespace());
        return job;
    }

    private ObjectNode fromOptions() {
        if (options.image.isBlank() || program.isEmpty()) {
            throw misuse("give --image IMAGE -- PROGRAM, or -f FILE");
        }
        if (program.getFirst().isEmpty() || program.getFirst().startsWith("-")) {
            throw misuse("\"" + program.getFirst()
                    + "\" is not a program; to give mpirun options, write the whole mpirun line");
        }
        return options.manifest(new LaunchLine(program));
    }

    private ObjectNode fromFile() {
        var given = spec().commandLine().getParseResult();
        for (var option : Objects.requireNonNull(spec().mixins().get("job")).options()) {
            if (given.hasMatchedOption(option.longestName())) {
                throw misuse(option.longestName() + " does not go with -f: set it in the manifest");
            }
        }
        if (!program.isEmpty() || files.size() > 1) {
            throw misuse("-f takes one file, and no program");
        }
        var input = new Input(files.getFirst(), terminal());
        return input.read(bytes -> ManifestFile.read(bytes, input.name()));
    }

    private static String title(JsonNode metadata) {
        return metadata.path("name").asText(metadata.path("generateName").asText(""));
    }

    /** Returns the namespace that the job names, or the empty string. */
    private String applyMetadata(ObjectNode metadata) {
        if (name != null) {
            metadata.put("name", name);
        }
        if (title(metadata).isEmpty()) {
            throw new Refusal("the job has no name: set metadata.name, or pass --name");
        }
        labels.forEach((key, value) -> metadata.withObject("/labels").put(key, value));
        String written = metadata.path("namespace").asText("");
        String asked = Objects.toString(cluster().namespace, "");
        if (asked.isEmpty()) {
            return written;
        }
        if (!written.isEmpty() && !written.equals(asked)) {
            throw new Refusal(
                    "the manifest is for namespace " + written + ", but -n says " + asked + ": drop one of them");
        }
        metadata.put("namespace", asked);
        return asked;
    }
}
