package muster.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The page's entries match {@link Reason}. {@code mvn test -pl diagnosis -Dregenerate} rewrites them. */
class TroubleshootingPageTest {
    private static final Path PAGE = Path.of("../docs/troubleshooting.md");
    private static final String MARK = "<!-- The rest is generated from Reason.java. -->\n";

    @Test
    void entriesAreCurrent() throws IOException {
        String page = Files.readString(PAGE);
        assertThat(page).contains(MARK);
        String current = page.substring(0, page.indexOf(MARK))
                + Arrays.stream(Reason.values())
                        .sorted(Comparator.comparing(Reason::name, String.CASE_INSENSITIVE_ORDER))
                        .map(TroubleshootingPageTest::entry)
                        .collect(Collectors.joining("", MARK, ""));
        if (System.getProperty("regenerate") != null) {
            Files.writeString(PAGE, current);
        }
        assertThat(PAGE).as("run mvn test -pl diagnosis -Dregenerate").hasContent(current);
    }

    private static String entry(Reason reason) {
        String retry = switch (reason.retry()) {
            case NEVER -> "none";
            case BACKOFF -> "within `backoffLimit`";
            case DISRUPTION -> "within `disruptionLimit`";
            case WAIT -> "the job waits, and goes on when the cause is gone";
        };
        return "\n### " + reason + "\n\n" + text(reason.meaning()) + "\n\n- **Remedy:** " + text(reason.remedy())
                + "\n- **Retry:** " + retry + ".\n";
    }

    private static String text(String sentence) {
        return sentence.replaceAll("[<*~]", "\\\\$0");
    }
}
