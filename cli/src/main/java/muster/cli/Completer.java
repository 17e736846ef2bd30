package muster.cli;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import muster.cli.cluster.Job;
import muster.cli.terminal.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Answers kubectl's request for completions: one candidate a line, then whether the shell may offer files. */
final class Completer {
    private static final String FILES = ":0\n";
    private static final String NO_FILES = ":4\n";

    private final CommandSpec command;
    private final ClusterOptions cluster;
    private final List<String> before;
    private final String partial;

    /** @param words the words after {@code kubectl mpi}, of which the last is being typed */
    Completer(CommandLine parser, List<String> words) {
        before = words.isEmpty() ? words : words.subList(0, words.size() - 1);
        partial = words.isEmpty() ? "" : words.getLast();
        parser.getCommandSpec().parser().collectErrors(true);
        parser.getSubcommands()
                .values()
                .forEach(sub -> sub.getCommandSpec().parser().collectErrors(true));
        var parsed = parser.parseArgs(before.toArray(String[]::new));
        command = (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec();
        cluster = parser.<KubectlMpi>getCommand().cluster;
    }

    String answer() {
        if (before.contains("--")) {
            return NO_FILES;
        }
        int equals = partial.startsWith("-") ? partial.indexOf('=') : -1;
        String flag = equals > 0 ? partial.substring(0, equals) : before.isEmpty() ? "" : before.getLast();
        var option = command.optionsMap().get(flag);
        if (option != null && option.arity().min() > 0) {
            return values(option, partial.substring(equals + 1));
        }
        if (partial.startsWith("-")) {
            return offer(command.options().stream().flatMap(each -> Arrays.stream(each.names())), partial) + NO_FILES;
        }
        if (command.parent() == null) {
            return offer(command.subcommands().keySet().stream(), partial) + NO_FILES;
        }
        var parameters = command.positionalParameters();
        return parameters.isEmpty() ? NO_FILES : values(parameters.getFirst(), partial);
    }

    private String values(ArgSpec argument, String start) {
        String ending = argument.paramLabel().contains("FILE") ? FILES : NO_FILES;
        try {
            return offer(candidates(argument), start) + ending;
        } catch (Refusal noCluster) {
            return ending;
        }
    }

    private Stream<String> candidates(ArgSpec argument) {
        if (argument.completionCandidates() != null) {
            return StreamSupport.stream(argument.completionCandidates().spliterator(), false);
        }
        if (argument.paramLabel().startsWith(JobName.LABEL)) {
            return cluster.connect().list(false, "").stream().map(Job::name);
        }
        return switch (argument.paramLabel()) {
            case "NAMESPACE" ->
                cluster.connect()
                        .server()
                        .get("/api/v1/namespaces")
                        .path("items")
                        .valueStream()
                        .map(namespace -> namespace.at("/metadata/name").asText());
            case "CONTEXT" -> cluster.files().contexts().stream();
            default -> Stream.empty();
        };
    }

    private static String offer(Stream<String> candidates, String start) {
        return candidates
                .filter(word -> word.startsWith(start))
                .map(word -> word + "\n")
                .collect(Collectors.joining());
    }
}
