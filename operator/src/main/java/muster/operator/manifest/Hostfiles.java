package muster.operator.manifest;

import static java.util.stream.Collectors.joining;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import muster.api.MPIJobSpec;
import muster.api.Names;

/** The files that list a job's hosts. */
final class Hostfiles {
    static final String DIRECTORY = "/etc/mpi";
    static final String HOSTFILE = "hostfile";
    static final String DISCOVER = "discover_hosts.sh";
    static final String FOR_HYDRA = "hostfile.hydra";

    /** Above this, the hostfile alone may take most of the ConfigMap's 1 MiB. */
    private static final int ROOMY_BYTES = 300_000;

    /** How a line gives a host's slots. */
    enum Format {
        HYDRA(":"),
        OPEN_MPI(" slots=");

        private final String separator;

        Format(String separator) {
            this.separator = separator;
        }

        static Format of(Gang gang) {
            return gang.spec().mpiImplementation() == MPIJobSpec.Implementation.OpenMPI ? OPEN_MPI : HYDRA;
        }

        String path(Gang gang) {
            return this == of(gang) ? DIRECTORY + "/" + HOSTFILE : Scripts.path(FOR_HYDRA);
        }
    }

    private Hostfiles() {}

    static Map<String, String> of(Gang gang, BitSet running) {
        Format format = Format.of(gang);
        String hostfile = hostfile(gang, format);
        boolean roomy = hostfile.length() <= ROOMY_BYTES;
        var files = new HashMap<>(Map.of(HOSTFILE, hostfile, DISCOVER, discover(gang, running, roomy)));
        if (roomy && format != Format.HYDRA) {
            files.put(FOR_HYDRA, hostfile(gang, Format.HYDRA));
        }
        return files;
    }

    private static String hostfile(Gang gang, Format format) {
        // With no workers, an empty file would be an error to Hydra; the launcher is then the one host.
        boolean onLauncher = gang.spec().runLauncherAsWorker();
        if (gang.workers() == 0 && !onLauncher) {
            return "localhost" + format.separator + gang.spec().slotsPerWorker() + "\n";
        }
        return Stream.concat(
                        onLauncher ? Stream.of(gang.launcher()) : Stream.empty(),
                        IntStream.range(0, gang.workers()).mapToObj(gang::worker))
                .map(pod -> gang.host(pod) + format.separator + gang.spec().slotsPerWorker() + "\n")
                .collect(joining());
    }

    private static String discover(Gang gang, BitSet running, boolean roomy) {
        var script = new StringBuilder("#!/bin/sh\n");
        if (gang.spec().runLauncherAsWorker()) {
            script.append("echo ").append(gang.host(gang.launcher())).append('\n');
        }
        if (roomy) {
            running.stream()
                    .forEach(index -> script.append("echo ")
                            .append(gang.host(gang.worker(index)))
                            .append('\n'));
        } else {
            String indices = running.stream().mapToObj(Integer::toString).collect(joining(" "));
            script.append("for i in %s; do echo %s; done\n"
                    .formatted(indices, gang.host(Names.workerPrefix(gang.name()) + "$i")));
        }
        return script.toString();
    }
}
