package muster.diagnosis.rollcall;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a fault lies, in words.
 *
 * @param where the pods, their nodes, what they share and who else connected; empty if no pod is at fault
 * @param shared what the pods have in common, by its name
 */
public record Blame(String where, Map<String, String> shared) {
    private static final int NAMED = 3;

    /** Each node's zone may cost a request, so beyond this many the zone is left out. */
    private static final int MAX_ZONE_LOOKUPS = 64;

    /** Compares the pods at fault with those that connected. */
    public static Blame of(List<Place> failed, List<Place> connected, Function<String, Optional<String>> zones) {
        if (failed.isEmpty()) {
            return new Blame("", Map.of());
        }
        List<String> nodes = nodes(failed);
        Function<Place, @Nullable String> zone =
                place -> place.node() == null ? null : zones.apply(place.node()).orElse(null);
        var shared = new TreeMap<String, String>();
        common(failed, Place::node).ifPresent(node -> shared.put("node", node));
        if (nodes.size() <= MAX_ZONE_LOOKUPS) {
            common(failed, zone).ifPresent(name -> shared.put("zone", name));
        }
        if (failed.size() > 1) {
            peculiar(failed, connected, Place::subnet).ifPresent(subnet -> shared.put("subnet", subnet));
            peculiar(failed, connected, Place::image).ifPresent(image -> shared.put("image", image));
        }
        String where = pods(failed) + location(failed.size(), nodes, shared);
        if (!connected.isEmpty()) {
            List<String> others = nodes(connected);
            where +=
                    "; the " + connected.size() + (others.isEmpty() ? " others" : " on " + list(others)) + " connected";
        }
        return new Blame(where, shared);
    }

    private static String pods(List<Place> failed) {
        List<String> names = failed.stream().map(Place::pod).toList();
        return names.size() <= NAMED
                ? String.join(", ", names)
                : "%s … %s (%d pods)".formatted(names.getFirst(), names.getLast(), names.size());
    }

    private static String location(int pods, List<String> nodes, Map<String, String> shared) {
        if (nodes.isEmpty()) {
            return "";
        }
        String traits = Stream.of("zone", "subnet", "image")
                // One node's pods usually share a subnet, which then says nothing more.
                .filter(trait -> shared.containsKey(trait) && !(trait.equals("subnet") && nodes.size() == 1))
                .map(trait -> trait + " " + shared.get(trait))
                .collect(joining(", "));
        String on = pods == 1 ? " on " : shared.containsKey("node") ? ", all on " : ", on ";
        return on
                + list(nodes)
                + (traits.isEmpty() ? "" : nodes.size() == 1 ? " (" + traits + ")" : " (all: " + traits + ")");
    }

    private static String list(List<String> names) {
        return names.size() <= NAMED
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, NAMED)) + " and " + (names.size() - NAMED) + " more nodes";
    }

    private static List<String> nodes(List<Place> places) {
        return places.stream()
                .map(Place::node)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }

    private static Optional<String> common(List<Place> places, Function<Place, @Nullable String> trait) {
        String first = trait.apply(places.getFirst());
        return Optional.ofNullable(first)
                .filter(value -> places.stream().allMatch(place -> value.equals(trait.apply(place))));
    }

    /** A trait that a connected pod has too explains nothing. */
    private static Optional<String> peculiar(
            List<Place> failed, List<Place> connected, Function<Place, @Nullable String> trait) {
        return common(failed, trait)
                .filter(value ->
                        !value.isEmpty() && connected.stream().noneMatch(place -> value.equals(trait.apply(place))));
    }
}
