package muster.operator.facts;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import muster.api.MPIJob;

/** An owner of an object. */
public record Owner(String kind, String name, String uid) {
    private static final Owner NOBODY = new Owner("", "", "");

    /** The object's controller. All three fields are empty if it has none. */
    public static Owner of(JsonNode object) {
        return those(object, true).findFirst().orElse(NOBODY);
    }

    /** The owners that do not control it, such as the jobs that share a name server. */
    public static List<Owner> sharers(JsonNode object) {
        return those(object, false).toList();
    }

    public static List<Owner> all(JsonNode object) {
        return Stream.concat(those(object, true), those(object, false)).toList();
    }

    private static Stream<Owner> those(JsonNode object, boolean controlling) {
        return object.path("metadata")
                .path("ownerReferences")
                .valueStream()
                .filter(reference -> reference.path("controller").asBoolean() == controlling)
                .map(reference -> new Owner(
                        reference.path("kind").asText().intern(),
                        reference.path("name").asText().intern(),
                        reference.path("uid").asText().intern()));
    }

    public boolean is(MPIJob job) {
        return uid.equals(job.getMetadata().getUid());
    }

    /** A deleted job of the same name, whose objects the garbage collector is about to remove. */
    public boolean precedes(MPIJob job) {
        return kind.equals(job.getKind()) && name.equals(job.getMetadata().getName()) && !is(job);
    }
}
