package muster.diagnosis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unbroken stretch of a message: fixed words with fields between them. It matches whole words, ignores case and
 * blanks, and never backtracks, so one attempt costs a bounded time.
 */
final class Phrase {
    /** More blanks than this in a row end a match, which keeps it inside the window. */
    private static final int MOST_BLANKS = 8;

    /** Longer anchors find no fewer false starts, and push the index out of the processor's cache. */
    private static final int LONGEST_ANCHOR = 20;

    /** A field and the fixed words after it. */
    private static final class Step {
        final Field field;
        final byte[] words;

        final Filter filter;

        /** Whether the words follow with no space, and so end the field where they first appear. */
        final boolean touching;

        Step(String fieldAndValues, String following) {
            List<String> parts = List.of(fieldAndValues.split(" ", -1));
            field = Field.named(parts.getFirst());
            filter = new Filter(parts.subList(1, parts.size()));
            words = squeeze(following);
            touching = !following.isEmpty() && !Chars.is((byte) following.charAt(0), Chars.BLANK);
        }
    }

    final int id;

    /** The start of the first fixed words. The index finds these, and the rest is matched from there. */
    final byte[] anchor;

    private final byte[] afterAnchor;
    private final @Nullable Field leading;
    private final Step[] steps;

    Phrase(int id, String pattern) {
        this.id = id;
        int start = pattern.startsWith("{") ? pattern.indexOf('}') + 1 : 0;
        leading = start == 0 ? null : Field.named(pattern.substring(1, start - 1));
        int open = nextField(pattern, start);
        byte[] words = squeeze(pattern.substring(start, open));
        anchor = Arrays.copyOf(words, Math.min(words.length, LONGEST_ANCHOR));
        afterAnchor = Arrays.copyOfRange(words, anchor.length, words.length);
        if (anchor.length < 3) {
            throw new IllegalArgumentException("\"" + pattern + "\" must start with three or more fixed characters");
        }
        List<Step> parsed = new ArrayList<>();
        while (open < pattern.length()) {
            int close = pattern.indexOf('}', open);
            int next = nextField(pattern, close + 1);
            parsed.add(new Step(pattern.substring(open + 1, close), pattern.substring(close + 1, next)));
            open = next;
        }
        steps = parsed.toArray(new Step[0]);
    }

    /** Tries the phrase where its anchor ends just before {@code anchorEnd}. */
    boolean matches(byte[] text, int anchorEnd, Match match) {
        match.clear();
        int at = afterWords(afterAnchor, text, anchorEnd);
        for (int i = 0; i < steps.length && at >= 0; i++) {
            at = afterStep(steps[i], text, at, match);
        }
        if (at < 0 || splitsWord(text, at)) {
            return false;
        }
        int start = anchorStart(text, anchorEnd);
        if (start < 0 || splitsWord(text, start)) {
            return false;
        }
        match.start = leading == null ? start : fieldBefore(leading, text, start, match);
        match.end = at;
        return match.start >= 0;
    }

    private int anchorStart(byte[] text, int anchorEnd) {
        int at = anchorEnd;
        int floor = anchorEnd - 3 * anchor.length - MOST_BLANKS;
        for (int left = anchor.length; left > 0; left -= Chars.is(text[at], Chars.BLANK) ? 0 : 1) {
            if (--at < floor) {
                return -1;
            }
        }
        return at;
    }

    private static int fieldBefore(Field field, byte[] text, int before, Match match) {
        int end = before;
        while (before - end < MOST_BLANKS && separates(text[end - 1], field)) {
            end--;
        }
        int start = end;
        while (Chars.is(text[start - 1], field.chars)) {
            if (end - --start > field.longest) {
                return -1;
            }
        }
        match.set(field, start, end);
        return start < end ? start : -1;
    }

    private static int afterStep(Step step, byte[] text, int from, Match match) {
        Field field = step.field;
        int start = from;
        while (start - from < MOST_BLANKS && separates(text[start], field)) {
            start++;
        }
        int end = start;
        int stop = step.touching ? step.words[0] : -1;
        while (Chars.is(text[end], field.chars)) {
            if (text[end] == stop && end > start && afterWords(step.words, text, end) >= 0) {
                break;
            }
            if (++end - start > field.longest) {
                return -1;
            }
        }
        if (end == start || !step.filter.accepts(text, start, end)) {
            return -1;
        }
        match.set(field, start, end);
        return afterWords(step.words, text, end);
    }

    private static int afterWords(byte[] words, byte[] text, int from) {
        int at = from;
        for (byte expected : words) {
            for (int blanks = 0; Chars.is(text[at], Chars.BLANK); at++) {
                if (text[at] == 0 || ++blanks > MOST_BLANKS) {
                    return -1;
                }
            }
            if (Chars.lowerCase(text[at++]) != expected) {
                return -1;
            }
        }
        return at;
    }

    /** A name may start or end with a letter outside ASCII, which is blank anywhere else. */
    private static boolean separates(byte b, Field field) {
        return b != 0 && Chars.is(b, Chars.BLANK) && !(b < 0 && field == Field.NAME);
    }

    private static boolean splitsWord(byte[] text, int at) {
        return Chars.is(text[at - 1], Chars.ALPHANUMERIC) && Chars.is(text[at], Chars.ALPHANUMERIC);
    }

    private static int nextField(String pattern, int from) {
        int open = pattern.indexOf('{', from);
        return open < 0 ? pattern.length() : open;
    }

    private static byte[] squeeze(String words) {
        byte[] bytes = words.getBytes(US_ASCII);
        int length = 0;
        for (byte b : bytes) {
            if (!Chars.is(b, Chars.BLANK)) {
                bytes[length++] = Chars.lowerCase(b);
            }
        }
        return Arrays.copyOf(bytes, length);
    }
}
