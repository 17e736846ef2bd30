package muster.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import muster.e2e.cluster.Checkout;
import muster.e2e.cluster.Cluster;
import muster.e2e.cluster.Command;
import muster.e2e.cluster.Exclusive;
import muster.e2e.cluster.Operator;
import muster.e2e.cluster.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Exclusive
class ReleaseIT {
    @Test
    void theReleasedFilesAloneInstallAndRunPi(Cluster cluster, Space space, @TempDir Path release) {
        Command.of("scripts/release", release.toString()).output();
        Command.of("sha256sum", "--check", "SHA256SUMS").in(release).output();
        List<Path> images = Checkout.files(release.toString(), ".tar");
        assertThat(images).hasSize(5);
        Operator operator = cluster.operator();

        cluster.load(images);
        operator.helm("uninstall", Operator.NAME, "--wait").output();
        operator.helm(
                        "install",
                        Operator.NAME,
                        Checkout.files(release.toString(), ".tgz").getFirst().toString(),
                        "--wait")
                .in(release)
                .output();
        Command.of(
                        "tar",
                        "-xzf",
                        Checkout.files(release.toString(), ".tar.gz").getFirst().toString())
                .in(release)
                .output();
        String output = cluster.command("./kubectl-mpi", "run", "-n", space.name(), "-f", "pi-mpich.yaml")
                .in(release)
                .output();

        assertThat(output).contains("Rank 3 of 4 is on pi-mpich-worker-1", "pi is approximately 3.14159265");
    }
}
