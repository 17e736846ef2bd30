package muster.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import muster.cli.terminal.Resources;
import muster.cli.terminal.Terminal;

/**
 * Runs the commands that have to answer at once, so that the start script learns which classes they load. Half of
 * those are for TLS, so it serves a sample job to itself, on loopback, with a key made for the occasion.
 */
public final class Rehearsal {
    private static final String LOG = "mpirun noticed that process rank 1 with PID 7 on node a exited on signal 11.\n";
    private static final String WORD = "rehearsal";

    private Rehearsal() {}

    public static void main(String[] args) throws IOException, GeneralSecurityException, InterruptedException {
        run("--help");
        run("explain", "-");
        run("explain", "-", "-o", "json");
        run("run", "--image", "i", "--dry-run=client", "-o", "yaml", "--", "program");

        var directory = Files.createTempDirectory("kubectl-mpi");
        var keyFile = directory.resolve("key");
        var kubeconfig = directory.resolve("kubeconfig");
        var keys = makeKey(keyFile);
        var server = serve(keys);
        try {
            String certificate = pem("CERTIFICATE", keys.getCertificate(WORD).getEncoded());
            String key =
                    pem("PRIVATE KEY", keys.getKey(WORD, WORD.toCharArray()).getEncoded());
            Files.writeString(kubeconfig, """
            current-context: c
            contexts: [{name: c, context: {cluster: c, user: c}}]
            clusters: [{name: c, cluster: {server: "https://127.0.0.1:%1$d", certificate-authority-data: %2$s}}]
            users: [{name: c, user: {client-certificate-data: %2$s, client-key-data: %3$s}}]
            """.formatted(server.getAddress().getPort(), certificate, key));
            run("list", "--kubeconfig", kubeconfig.toString());
            run("status", "sample", "--kubeconfig", kubeconfig.toString());
        } finally {
            server.stop(0);
            Files.deleteIfExists(kubeconfig);
            Files.delete(keyFile);
            Files.delete(directory);
        }
    }

    private static void run(String... args) {
        var nowhere = new Terminal.Channel(OutputStream.nullOutputStream(), false);
        var errors = new Terminal.Channel(System.err, false);
        if (KubectlMpi.execute(
                        new Terminal(new ByteArrayInputStream(LOG.getBytes(UTF_8)), nowhere, errors, false), args)
                != 0) {
            throw new IllegalStateException("the rehearsal of " + args[0] + " failed");
        }
    }

    private static KeyStore makeKey(Path file) throws IOException, GeneralSecurityException, InterruptedException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-keysize",
                        "2048",
                        "-alias",
                        WORD,
                        "-dname",
                        "CN=" + WORD,
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        WORD,
                        "-keystore",
                        file.toString())
                .start()
                .waitFor();
        return KeyStore.getInstance(file.toFile(), WORD.toCharArray());
    }

    @SuppressWarnings("AddressSelection") // A literal has one address.
    private static HttpsServer serve(KeyStore keys) throws IOException, GeneralSecurityException {
        var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, WORD.toCharArray());
        var tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        var server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        String job = Resources.text("sample-job.json");
        server.createContext("/", exchange -> {
            boolean list = exchange.getRequestURI().getPath().endsWith("/mpijobs");
            exchange.sendResponseHeaders(200, 0);
            try (var body = exchange.getResponseBody()) {
                body.write((list ? "{\"items\":[" + job + "]}" : job).getBytes(UTF_8));
            }
        });
        server.start();
        return server;
    }

    /** As a kubeconfig holds it: PEM, in base64 again. */
    private static String pem(String type, byte[] der) {
        String text = "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(type, Base64.getEncoder().encodeToString(der));
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
