package muster.diagnosis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import muster.diagnosis.Signature.Trait;
import org.jspecify.annotations.Nullable;

/** The signatures seen in a log, and the rules that choose among them. */
final class Tally {
    private static final int EVIDENCE_LINES = 8;
    private static final int EVIDENCE_CHARS = 300;
    private static final int DETAIL_CHARS = 200;

    /** These would be the same on any host, so the one that reports a consequence is not at fault. */
    private static final Set<Reason> OF_THE_WHOLE_JOB =
            Set.of(Reason.LauncherMisconfigured, Reason.InsufficientSlots, Reason.SingletonRanks);

    private record Sighting(Signature signature, String detail, List<String> lines) {}

    private final TreeMap<Integer, Sighting> sightings = new TreeMap<>();
    private final BitSet seen = new BitSet();
    private final BitSet enoughEvidence = new BitSet();
    private final Map<Reason, Hosts> hosts = new EnumMap<>(Reason.class);
    private final Map<Reason, Hosts> bystanders = new EnumMap<>(Reason.class);
    private final Hosts lent = new Hosts();
    private final Hosts candidates = new Hosts();

    boolean has(Signature signature) {
        return seen.get(signature.line());
    }

    void add(Signature signature, String detail) {
        seen.set(signature.line());
        sightings.put(signature.line(), new Sighting(signature, detail, new ArrayList<>()));
    }

    boolean takesHosts(Signature signature) {
        return !hostsOf(signature).isFull();
    }

    /** Says whether the host is new for the signature's reason. */
    boolean addHost(Signature signature, String host) {
        if (signature.is(Trait.LENDS)) {
            lent.add(host);
        }
        if (signature.is(Trait.ALONE)) {
            candidates.add(host);
        }
        return hostsOf(signature).add(host);
    }

    boolean takesEvidence(Signature signature) {
        return !enoughEvidence.get(signature.line());
    }

    void addEvidence(Signature signature, String line) {
        Sighting sighting = sightings.get(signature.line());
        if (sighting != null) {
            sighting.lines.add(line);
            enoughEvidence.set(signature.line(), sighting.lines.size() >= EVIDENCE_LINES);
        }
    }

    Set<Signature> signatures() {
        Set<Signature> signatures = new LinkedHashSet<>();
        for (Sighting sighting : sightings.values()) {
            signatures.add(sighting.signature);
        }
        return signatures;
    }

    Finding finding(boolean takeHints) {
        Sighting cause = cause(takeHints);
        if (cause == null) {
            return new Finding(Reason.NoFailure, List.of(), "", List.of());
        }
        Reason reason = cause.signature.reason();
        List<String> atFault = hostsOf(hosts, reason).list();
        if (atFault.isEmpty()) {
            atFault = hostsOf(bystanders, reason).list();
        }
        boolean borrows = atFault.isEmpty() && !OF_THE_WHOLE_JOB.contains(reason);
        return new Finding(
                reason,
                borrows ? standIns() : atFault,
                SafeText.line(cause.detail, DETAIL_CHARS),
                evidence(cause, borrows));
    }

    private @Nullable Sighting cause(boolean takeHints) {
        Sighting firm = null;
        for (Sighting sighting : sightings.values()) {
            Signature signature = sighting.signature;
            if (firm == null && signature.showsFailure() && (takeHints || !signature.is(Trait.HINT))) {
                firm = sighting;
            } else if (signature.behind().contains(firm == null ? Reason.NoFailure : firm.signature.reason())) {
                return sighting;
            }
        }
        return firm;
    }

    private List<String> standIns() {
        List<String> borrowed = lent.list();
        return borrowed.isEmpty() && candidates.list().size() == 1 ? candidates.list() : borrowed;
    }

    private List<String> evidence(Sighting cause, boolean borrows) {
        Reason reason = cause.signature.reason();
        List<String> lines = new ArrayList<>();
        for (Sighting sighting : sightings.values()) {
            if (sighting.signature.reason() == reason || (borrows && sighting.signature.is(Trait.LENDS))) {
                for (int i = 0; i < sighting.lines.size() && lines.size() < EVIDENCE_LINES; i++) {
                    String line = SafeText.evidence(sighting.lines.get(i), EVIDENCE_CHARS);
                    // Two rows can match one message, one of them across its line break.
                    if (lines.stream()
                            .noneMatch(kept -> (kept + " ").startsWith(line + " ") || line.startsWith(kept + " "))) {
                        lines.add(line);
                    }
                }
            }
        }
        return List.copyOf(lines);
    }

    private Hosts hostsOf(Signature signature) {
        return hostsOf(signature.is(Trait.CASCADE) ? bystanders : hosts, signature.reason());
    }

    private static Hosts hostsOf(Map<Reason, Hosts> byReason, Reason reason) {
        return byReason.computeIfAbsent(reason, _ -> new Hosts());
    }
}
