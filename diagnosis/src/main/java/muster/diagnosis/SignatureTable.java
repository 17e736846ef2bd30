package muster.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows of {@code signatures.txt}, parsed and indexed. That file's header gives the notation. */
final class SignatureTable {
    private static final int NEAR = 160;
    private static final int FAR = 1000;
    private static final int MOST_PHRASES = 4;
    private static final Pattern FIELD = Pattern.compile("\\{(\\w*)}");

    /**
     * One way of writing a signature's message.
     *
     * @param gaps for each phrase but the last, how many bytes may follow it before the next
     */
    record Wording(Signature signature, String detail, List<Phrase> phrases, List<Integer> gaps) {}

    final List<Signature> signatures = new ArrayList<>();
    final PhraseIndex index;

    private final Map<String, Phrase> phrases = new LinkedHashMap<>();
    private final List<List<Wording>> wordingsByLastPhrase = new ArrayList<>();

    SignatureTable(String table) {
        String[] rows = table.split("\n", -1);
        for (int i = 0; i < rows.length; i++) {
            try {
                if (!rows[i].isBlank() && !rows[i].startsWith("#")) {
                    addRow(i + 1, rows[i]);
                }
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new IllegalArgumentException("Bad signature on line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        index = new PhraseIndex(List.copyOf(phrases.values()));
    }

    static SignatureTable bundled() {
        try (var in = Objects.requireNonNull(SignatureTable.class.getResourceAsStream("signatures.txt"))) {
            return new SignatureTable(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int phraseCount() {
        return phrases.size();
    }

    List<Wording> wordingsEndingIn(Phrase phrase) {
        return wordingsByLastPhrase.get(phrase.id);
    }

    private void addRow(int line, String row) {
        String[] cells = row.split(";", -1);
        if (cells.length != 3) {
            throw new IllegalArgumentException("a row is \"reason and traits ; pattern ; detail\"");
        }
        Signature signature = Signature.parse(line, cells[0].strip());
        signatures.add(signature);
        addAlternatives(signature, cells[1], cells[2].strip());
    }

    private void addAlternatives(Signature signature, String pattern, String detail) {
        int open = pattern.indexOf('<');
        if (open < 0) {
            addWording(signature, pattern, detail);
            return;
        }
        int close = pattern.indexOf('>', open);
        for (String choice : pattern.substring(open + 1, close).split("\\|", -1)) {
            String chosen = pattern.substring(0, open).concat(choice).concat(pattern.substring(close + 1));
            addAlternatives(signature, chosen, detail.replace("<>", choice));
        }
    }

    private void addWording(Signature signature, String pattern, String detail) {
        List<Phrase> parts = new ArrayList<>();
        List<Integer> gaps = new ArrayList<>();
        for (String part : pattern.split("~", -1)) {
            if (part.isEmpty()) {
                gaps.set(gaps.size() - 1, FAR);
            } else {
                parts.add(phrase(part.strip()));
                gaps.add(NEAR);
            }
        }
        if (parts.size() > MOST_PHRASES) {
            throw new IllegalArgumentException("a pattern has at most " + MOST_PHRASES + " phrases");
        }
        Matcher field = FIELD.matcher(detail);
        while (field.find()) {
            if (!pattern.contains("{" + field.group(1))) {
                throw new IllegalArgumentException("the pattern has no " + field.group() + " for the detail");
            }
        }
        wordingsEndingIn(parts.getLast()).add(new Wording(signature, detail, parts, gaps));
    }

    private Phrase phrase(String pattern) {
        Phrase phrase = phrases.get(pattern);
        if (phrase == null) {
            phrase = new Phrase(phrases.size(), pattern);
            phrases.put(pattern, phrase);
            wordingsByLastPhrase.add(new ArrayList<>());
        }
        return phrase;
    }
}
