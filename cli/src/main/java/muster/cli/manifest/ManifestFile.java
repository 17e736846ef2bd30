package muster.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import muster.cli.terminal.Refusal;

/** Finds the one MPIJob in a file. */
public final class ManifestFile {
    static final String API_VERSION = "kubeflow.org/v2beta1";
    static final String KIND = "MPIJob";

    /** What {@code kubectl get -o yaml} saves of the job's earlier life. */
    private static final List<String> SET_BY_SERVER = List.of(
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "managedFields",
            "selfLink");

    private ManifestFile() {}

    public static ObjectNode read(InputStream bytes, String source) throws IOException {
        var objects = Yaml.documents(bytes, source).stream()
                .flatMap(document ->
                        kind(document).equals("List") ? document.path("items").valueStream() : Stream.of(document))
                .toList();
        for (var object : objects) {
            if (kind(object).isEmpty()) {
                throw new Refusal(source + " is not a manifest: it has a document with no `kind`");
            }
            if (!kind(object).equals(KIND)) {
                throw new Refusal(source + " has kind \"" + kind(object) + "\", and `run` takes only kind \"MPIJob\":"
                        + " for other objects use `kubectl apply -f`, then `kubectl mpi logs -f`");
            }
        }
        if (objects.size() != 1) {
            throw new Refusal(source + " holds " + objects.size() + " MPIJobs, and `run` takes one");
        }
        var job = (ObjectNode) objects.getFirst();
        String version = job.path("apiVersion").asText();
        if (!version.equals(API_VERSION)) {
            throw new Refusal(source + ": apiVersion must be " + API_VERSION + ", not \"" + version + "\"");
        }
        if (job.hasNonNull("metadata") && !job.get("metadata").isObject()) {
            throw new Refusal(source + ": metadata must hold fields, such as name");
        }
        job.remove("status");
        job.withObject("/metadata").remove(SET_BY_SERVER);
        return job;
    }

    private static String kind(JsonNode object) {
        return object.path("kind").asText();
    }
}
