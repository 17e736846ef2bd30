package muster.diagnosis;

/**
 * Finds what a mailer, a log collector or {@code --tag-output} put before a line. Other prefixes do no harm unless they
 * land inside a wrapped phrase.
 */
final class LinePrefix {
    private static final int LONGEST = 48;
    private static final int LONGEST_WORD = 160;

    private LinePrefix() {}

    /** Where the line's own text starts. The line must end in a line feed. */
    static int end(byte[] text, int lineStart) {
        int at = lineStart;
        while (true) {
            int next = endOfOne(text, at);
            if (next == at) {
                return at;
            }
            at = next;
        }
    }

    static boolean isMustersOwn(byte[] text, int body) {
        return text[body] == 'm' && hasShape(text, body, "muster: ");
    }

    private static int endOfOne(byte[] text, int at) {
        return switch (text[at]) {
            case ' ', '>', '|' -> at + 1;
            case '[' -> Math.max(endOfTime(text, at), Math.max(endOfRankTag(text, at), endOfNamedTag(text, at)));
            case 'A', 'D', 'F', 'J', 'M', 'N', 'O', 'S', 'T', 'W' -> endOfNamedDate(text, at);
            case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> endOfTime(text, at);
            case 's' -> after(text, at, "std??? F");
            case (byte) 0xef -> after(text, at, "\u00ef\u00bb\u00bf");
            case (byte) 0xfe, (byte) 0xff -> at + 1;
            default -> at;
        };
    }

    /** 2027-01-02, 2027/01/02, 18:26:47.123 or both, bare or in brackets, and a zone or a log level after them. */
    private static int endOfTime(byte[] text, int start) {
        int at = text[start] == '[' ? start + 1 : start;
        boolean date = (text[at + 4] == '-' && hasShape(text, at, "0000-00-00"))
                || (text[at + 4] == '/' && hasShape(text, at, "0000/00/00"));
        if (!date && !(text[at + 2] == ':' && hasShape(text, at, "00:00:00"))) {
            return start;
        }
        while (at - start < LONGEST && (Chars.is(text[at], Chars.DIGIT) || "-:.,+TZ]/".indexOf(text[at]) >= 0)) {
            at++;
        }
        return text[at] <= ' ' ? endOfQualifier(text, at) : start;
    }

    private static int endOfQualifier(byte[] text, int at) {
        return switch (text[at + 1]) {
            case 'U' -> after(text, at, " UTC ");
            case 'I' -> after(text, at, " INFO ");
            default -> at;
        };
    }

    /** "Jan 3 18:26:47", perhaps with a weekday before it, and a year or syslog's "host program[pid]:" after it. */
    private static int endOfNamedDate(byte[] text, int start) {
        if (text[start + 3] != ' ') {
            return start;
        }
        int month =
                after(text, start, "??? ??? ") > start && !Chars.is(text[start + 4], Chars.DIGIT) ? start + 4 : start;
        int time = Math.max(after(text, month, "??? 0 00:00:00 "), after(text, month, "??? 00 00:00:00 "));
        if (time == month) {
            return start;
        }
        int program = endOfWord(text, endOfWord(text, time) + 1);
        return hasShape(text, program - 2, "]:") ? program : after(text, time, "0000");
    }

    /** [3] or [1,3], or a time in seconds, such as [ 12.345678]. */
    private static int endOfRankTag(byte[] text, int start) {
        int at = text[start + 1] == ' ' ? start + 2 : start + 1;
        while (at - start < LONGEST && (Chars.is(text[at], Chars.DIGIT) || text[at] == ',' || text[at] == '.')) {
            at++;
        }
        return text[at] == ']' ? at + 1 : start;
    }

    /** Any tag followed by a stream's name, or the one that {@code kubectl logs --prefix} adds. */
    private static int endOfNamedTag(byte[] text, int start) {
        int at = start;
        while (at - start < LONGEST_WORD && text[at] != ']' && text[at] != '\n') {
            at++;
        }
        int tagged = Math.max(after(text, at, "]<std???>:"), after(text, at, "]<stddiag>:"));
        if (tagged > at) {
            return tagged;
        }
        return text[at] == ']' && hasShape(text, start, "[pod/") ? at + 1 : start;
    }

    /** Where "12: " ends, as srun and ctest number lines; or {@code start}. */
    static int endOfNumber(byte[] text, int start) {
        int at = start;
        while (at - start < LONGEST && Chars.is(text[at], Chars.DIGIT)) {
            at++;
        }
        return at > start && text[at] == ':' && text[at + 1] <= ' ' ? at + 1 : start;
    }

    private static int endOfWord(byte[] text, int start) {
        if (text[start - 1] == '\n') {
            return start;
        }
        int at = start;
        while (at - start < LONGEST_WORD && text[at] > ' ') {
            at++;
        }
        return at;
    }

    private static int after(byte[] text, int at, String prefix) {
        return hasShape(text, at, prefix) ? at + prefix.length() : at;
    }

    /** In a shape, 0 stands for any digit and ? for any letter or digit. */
    private static boolean hasShape(byte[] text, int at, String shape) {
        for (int i = 0; i < shape.length(); i++) {
            char expected = shape.charAt(i);
            boolean fits = switch (expected) {
                case '0' -> Chars.is(text[at + i], Chars.DIGIT);
                case '?' -> Chars.is(text[at + i], Chars.ALPHANUMERIC);
                default -> text[at + i] == (byte) expected;
            };
            if (!fits) {
                return false;
            }
        }
        return true;
    }
}
