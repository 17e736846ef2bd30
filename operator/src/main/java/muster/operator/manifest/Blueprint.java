package muster.operator.manifest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntFunction;
import muster.api.Names;
import muster.operator.facts.Marks;
import muster.operator.facts.Part;
import muster.operator.facts.Pod;
import org.jspecify.annotations.Nullable;

/**
 * Builds an attempt's objects. Nothing here talks to the cluster.
 *
 * @param workers those that run, in order
 */
public record Blueprint(
        Gang gang, List<Pod> workers, @Nullable Pod nameServer, List<String> avoidedNodes) {
    /** The revision of a part that is written once. */
    public static final String UNCHANGING = "1";

    public static Blueprint of(Gang gang) {
        return new Blueprint(gang, List.of(), null, List.of());
    }

    public ObjectNode launcher() {
        return LauncherPod.build(this);
    }

    public IntFunction<ObjectNode> workerBuilder() {
        return WorkerPod.builder(this);
    }

    /** Changes whenever the part has to be written again. What follows the slash is only who runs. */
    public String revision(Part part) {
        return switch (part) {
            case CONFIG ->
                gang.attempt() + "-" + gang.workers() + "/"
                        + Json.digest(running().toString());
            case POD_GROUP -> gang.attempt() + "-" + gang.workers();
            case NETWORK_POLICY -> Integer.toString(gang.attempt());
            case SERVICE, SSH_KEY, NAME_SERVICE, NAME_SERVER -> UNCHANGING;
        };
    }

    /** Where the API server keeps objects of this part's kind. */
    public String collection(Part part) {
        String namespace = "/namespaces/" + gang.namespace();
        return switch (part) {
            case SERVICE, NAME_SERVICE -> "/api/v1" + namespace + "/services";
            case CONFIG -> "/api/v1" + namespace + "/configmaps";
            case SSH_KEY -> "/api/v1" + namespace + "/secrets";
            case NAME_SERVER -> "/api/v1" + namespace + "/pods";
            case NETWORK_POLICY -> "/apis/networking.k8s.io/v1" + namespace + "/networkpolicies";
            case POD_GROUP -> "/apis/" + PodGroup.apiVersion(gang.settings()) + namespace + "/podgroups";
        };
    }

    public String name(Part part) {
        return switch (part) {
            case SERVICE, NETWORK_POLICY, POD_GROUP -> gang.name();
            case CONFIG -> Names.config(gang.name());
            case SSH_KEY -> Names.sshKey(gang.name());
            case NAME_SERVICE, NAME_SERVER ->
                Names.nameServer(requireNonNullElse(gang.spec().nameService(), ""));
        };
    }

    public ObjectNode build(Part part) {
        ObjectNode object = switch (part) {
            case SERVICE -> service();
            case CONFIG -> config();
            case SSH_KEY -> SshKey.secret(gang);
            case NETWORK_POLICY -> networkPolicy();
            case POD_GROUP -> PodGroup.build(gang);
            case NAME_SERVICE -> NameServer.service(gang);
            case NAME_SERVER -> NameServer.pod(gang);
        };
        object.withObject("/metadata/annotations").put(Marks.REVISION, revision(part));
        return object;
    }

    private ObjectNode service() {
        return Metadata.owned(gang, "v1", "Service", name(Part.SERVICE))
                .set(
                        "spec",
                        Json.object(
                                "clusterIP",
                                "None",
                                "publishNotReadyAddresses",
                                true,
                                "selector",
                                Metadata.selector(gang)));
    }

    private ObjectNode config() {
        var data = new TreeMap<>(Scripts.ALL);
        data.putAll(Hostfiles.of(gang, running()));
        String nameService = gang.spec().nameService();
        if (nameService != null) {
            data.put(Mpich.CONFIG, "-nameserver " + NameServer.address(nameService) + "\n");
        }
        return Metadata.owned(gang, "v1", "ConfigMap", name(Part.CONFIG)).set("data", Json.of(data));
    }

    private ObjectNode networkPolicy() {
        var peers = new ArrayList<ObjectNode>();
        peers.add(Json.object("podSelector", Json.object("matchLabels", Metadata.selector(gang))));
        if (gang.spec().nameService() != null) {
            var label = Json.object(Names.NAME_SERVICE_LABEL, gang.spec().nameService());
            peers.add(Json.object("podSelector", Json.object("matchLabels", label)));
        }
        ObjectNode spec = Json.object(
                "podSelector", Json.object("matchLabels", Metadata.selector(gang)),
                "policyTypes", List.of("Ingress"),
                "ingress", List.of(Json.object("from", peers)));
        return Metadata.owned(gang, "networking.k8s.io/v1", "NetworkPolicy", name(Part.NETWORK_POLICY))
                .set("spec", spec);
    }

    private BitSet running() {
        var running = new BitSet();
        workers.forEach(worker -> running.set(Names.workerIndex(gang.name(), worker.name())));
        return running;
    }
}
