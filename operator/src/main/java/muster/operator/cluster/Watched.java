package muster.operator.cluster;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.stream.Stream;
import muster.api.MPIJob;
import muster.api.Names;
import muster.operator.facts.Marks;
import muster.operator.facts.Owner;
import muster.operator.facts.Pod;
import muster.operator.facts.PodReader;

/** An object as the informers keep it: read once into the few facts that Muster needs, at a tenth of the memory. */
@JsonDeserialize(using = JsonDeserializer.None.class)
public abstract class Watched implements HasMetadata, Namespaced {
    private ObjectMeta metadata = new ObjectMeta();
    private final String job;
    private final Owner owner;
    private final List<Owner> sharers;

    Watched(JsonNode object) {
        JsonNode from = object.path("metadata");
        metadata.setName(from.path("name").asText());
        metadata.setNamespace(from.path("namespace").asText().intern());
        metadata.setUid(from.path("uid").asText());
        metadata.setResourceVersion(from.path("resourceVersion").asText());
        job = from.path("labels").path(Names.JOB_LABEL).asText().intern();
        owner = Owner.of(object);
        sharers = List.copyOf(Owner.sharers(object));
    }

    /** The job that its label names, which need not be its owner. */
    public ResourceID job() {
        return new ResourceID(job, metadata.getNamespace());
    }

    public Owner owner() {
        return owner;
    }

    public boolean sharedBy(MPIJob sharer) {
        return sharers.stream().anyMatch(one -> one.is(sharer));
    }

    /** The jobs that have to hear of a change. */
    public Stream<ResourceID> concerns() {
        return Stream.concat(Stream.of(job), sharers.stream().map(Owner::name))
                .map(name -> new ResourceID(name, metadata.getNamespace()));
    }

    @Override
    public ObjectMeta getMetadata() {
        return metadata;
    }

    @Override
    public void setMetadata(ObjectMeta metadata) {
        this.metadata = metadata;
    }

    @Override
    public void setApiVersion(String version) {}

    /** A pod. */
    @Group("")
    @Version("v1")
    @Kind("Pod")
    public static final class PodEntry extends Watched {
        private final transient Pod pod;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        public PodEntry(JsonNode object) {
            super(object);
            pod = PodReader.read(object);
        }

        public Pod pod() {
            return pod;
        }
    }

    /** A Service. */
    @Group("")
    @Version("v1")
    @Kind("Service")
    public static final class ServiceEntry extends Watched {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        public ServiceEntry(JsonNode object) {
            super(object);
        }
    }

    /** A ConfigMap, without its data. */
    @Group("")
    @Version("v1")
    @Kind("ConfigMap")
    public static final class ConfigEntry extends Watched {
        private final String revision;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        public ConfigEntry(JsonNode object) {
            super(object);
            revision = Marks.revision(object);
        }

        public String revision() {
            return revision;
        }
    }

    /** An Event about a container. */
    @Group("")
    @Version("v1")
    @Kind("Event")
    public static final class EventEntry extends Watched {
        final String pod;
        final String podUid;
        final String container;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        public EventEntry(JsonNode object) {
            super(object);
            JsonNode about = object.path("involvedObject");
            pod = about.path("name").asText();
            podUid = about.path("uid").asText();
            container = about.path("fieldPath").asText().replaceFirst("^spec\\.containers\\{(.*)}$", "$1");
        }
    }
}
