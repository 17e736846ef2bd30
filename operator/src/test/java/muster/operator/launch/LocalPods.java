package muster.operator.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import muster.operator.Pods;
import muster.operator.facts.Pod;
import muster.operator.facts.PodReader;
import muster.operator.manifest.Blueprint;
import muster.operator.manifest.Gang;
import muster.operator.manifest.Scripts;

/** Pods that are directories on this machine. Exec runs the real scripts, under the shell being tested. */
final class LocalPods implements PodAccess, AutoCloseable {
    final Map<String, Pod> pods = new ConcurrentHashMap<>();
    final List<Process> execs = new CopyOnWriteArrayList<>();

    /** Every line that the operator has sent to a script. */
    final List<String> sent = new CopyOnWriteArrayList<>();

    private final Path root;
    private final List<String> shell;
    private final Gang gang;
    private final Map<String, ObjectNode> manifests = new HashMap<>();
    private final List<Process> shims = new ArrayList<>();

    LocalPods(Path root, String shell, Gang gang) throws IOException {
        this.root = root;
        this.shell = List.of(shell.split(" "));
        this.gang = gang;
        for (var script : Scripts.ALL.entrySet()) {
            Files.writeString(root.resolve(script.getKey()), script.getValue());
        }
        Blueprint blueprint = Blueprint.of(gang);
        for (ObjectNode pod : List.of(
                blueprint.launcher(),
                blueprint.workerBuilder().apply(0),
                blueprint.workerBuilder().apply(1))) {
            String name = pod.at("/metadata/name").asText();
            manifests.put(name, Pods.run(Pods.created(pod, name, Instant.now()), "node1", Instant.now()));
            pods.put(name, PodReader.read(pod));
            Files.createDirectory(root.resolve(name));
        }
    }

    void setAddress(String pod, String address) {
        manifests.get(pod).withObjectProperty("status").put("podIP", address);
        pods.put(pod, PodReader.read(manifests.get(pod)));
    }

    ProcessBuilder script(String pod, String script, String... arguments) {
        var builder =
                new ProcessBuilder(Stream.of(shell, List.of(root.resolve(script).toString()), List.of(arguments))
                        .flatMap(List::stream)
                        .toList());
        builder.environment()
                .putAll(Map.of(
                        "MUSTER_STATE",
                        root.resolve(pod).toString(),
                        "MUSTER_TOKEN",
                        gang.token(),
                        "MUSTER_POD_IP",
                        "127.0.0.1"));
        return builder.directory(root.resolve(pod).toFile());
    }

    /** Calls the shim, as mpirun does. */
    Process rsh(String... arguments) throws IOException {
        shims.add(script(gang.launcher(), "rsh", arguments).start());
        return shims.getLast();
    }

    @Override
    public Optional<Pod> find(String namespace, String name) {
        return Optional.ofNullable(pods.get(name));
    }

    @Override
    public CompletableFuture<byte[]> log(String namespace, Pod pod, Duration within) {
        return CompletableFuture.completedFuture(new byte[0]);
    }

    @Override
    public Pipe exec(String namespace, Pod pod, Pipe.Listener listener) {
        try {
            Process process = script(pod.name(), "entry")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            execs.add(process);
            return new ProcessPipe(process, listener);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Stream.concat(shims.stream(), execs.stream()).forEach(Process::destroyForcibly);
    }

    private final class ProcessPipe implements Pipe {
        private final Process process;
        private final Semaphore wanted = new Semaphore(1);

        ProcessPipe(Process process, Pipe.Listener listener) {
            this.process = process;
            var reader = new Thread(() -> {
                byte[] buffer = new byte[4096];
                try {
                    for (int count = read(buffer); count >= 0; count = read(buffer)) {
                        listener.output(Arrays.copyOf(buffer, count));
                    }
                    listener.closed(false, "");
                } catch (IOException e) {
                    listener.closed(false, e.toString());
                }
            });
            reader.setDaemon(true);
            reader.start();
        }

        private int read(byte[] buffer) throws IOException {
            wanted.acquireUninterruptibly();
            return process.getInputStream().read(buffer);
        }

        @Override
        public void send(byte[] input) {
            sent.addAll(new String(input, UTF_8).lines().toList());
            try {
                process.getOutputStream().write(input);
                process.getOutputStream().flush();
            } catch (IOException ended) {
                process.destroy();
            }
        }

        @Override
        public void more() {
            wanted.release();
        }

        @Override
        public void close() {
            try {
                process.getOutputStream().close();
            } catch (IOException ended) {
                process.destroy();
            }
        }
    }
}
