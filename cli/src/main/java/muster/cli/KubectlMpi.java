package muster.cli;

import java.util.Arrays;
import java.util.List;
import muster.cli.terminal.Refusal;
import muster.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The plugin's entry point. */
@Command(
        name = "kubectl mpi",
        description = "Run MPI jobs on Kubernetes, and explain their failures.",
        synopsisSubcommandLabel = "COMMAND",
        abbreviateSynopsis = true,
        footer = "%nUse `kubectl mpi COMMAND --help` for a command's options.",
        versionProvider = KubectlMpi.Version.class)
public final class KubectlMpi {
    private static final int USAGE_ERROR = 2;
    private static final int BROKEN_PIPE = 141;

    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            StatusCommand.class,
            LogsCommand.class,
            ExplainCommand.class,
            ListCommand.class,
            ChangeCommand.Suspend.class,
            ChangeCommand.Resume.class,
            ChangeCommand.Delete.class,
            DoctorCommand.class,
            CompletionCommand.class);

    final Terminal terminal;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private KubectlMpi(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        // Picocli would look for converters of java.sql and java.time types, which no option has.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        Preload.begin(args);
        int exitCode = execute(Terminal.system(), args);
        // The JVM would wait 0.3 s for the HTTP client's thread, which an interrupt ends.
        Thread.currentThread().getThreadGroup().interrupt();
        System.exit(exitCode);
    }

    static int execute(Terminal terminal, String... args) {
        if (args.length == 0) {
            return execute(terminal, "--help");
        }
        try {
            if (args[0].equals("__complete")) {
                var words = Arrays.asList(args).subList(1, args.length);
                terminal.print(new Completer(parser(terminal, COMMANDS), words).answer());
                return 0;
            }
            // Reading the options of every command would take longer than most commands do.
            var named = COMMANDS.stream()
                    .filter(type -> type.getAnnotation(Command.class).name().equals(args[0]))
                    .toList();
            return parser(terminal, named.isEmpty() ? COMMANDS : named).execute(args);
        } catch (Terminal.Closed e) {
            return report(terminal, e);
        }
    }

    static CommandLine parser(Terminal terminal) {
        return parser(terminal, COMMANDS);
    }

    private static CommandLine parser(Terminal terminal, List<Class<?>> commands) {
        var parser = new CommandLine(new KubectlMpi(terminal));
        for (var type : commands) {
            var command = new CommandLine(type);
            command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
            // What follows a program's name is that program's, even without the --.
            parser.addSubcommand(command.setStopAtPositional(type == RunCommand.class));
        }
        return parser.setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(26)
                .setOut(terminal.writer())
                .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.colourful() ? Ansi.ON : Ansi.OFF))
                .setParameterExceptionHandler((error, args) -> reportUsage(terminal, error))
                .setExecutionExceptionHandler((error, command, parsed) -> report(terminal, error));
    }

    private static int reportUsage(Terminal terminal, ParameterException error) {
        var command = error.getCommandLine().getCommandSpec();
        String message = String.valueOf(error.getMessage());
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && command.parent() == null) {
            message = "there is no command \"" + unmatched.getUnmatched().getFirst() + "\"; there are "
                    + String.join(", ", command.subcommands().keySet());
        }
        terminal.error(message + " (see `" + command.qualifiedName() + " --help`)");
        return USAGE_ERROR;
    }

    private static int report(Terminal terminal, Exception error) {
        if (error instanceof Terminal.Closed closed && closed.byReader()) {
            return BROKEN_PIPE;
        }
        terminal.error(error instanceof Refusal refusal ? refusal.getMessage() : error.toString());
        return 1;
    }

    /** The version in the jar's manifest. */
    static final class Version implements IVersionProvider {
        static String number() {
            return String.valueOf(KubectlMpi.class.getPackage().getImplementationVersion());
        }

        @Override
        public String[] getVersion() {
            return new String[] {"kubectl-mpi " + number()};
        }
    }
}
