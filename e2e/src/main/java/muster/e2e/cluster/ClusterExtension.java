package muster.e2e.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Starts the cluster for the first test, hands out namespaces, and reports on and clears up after each test. */
final class ClusterExtension implements BeforeEachCallback, ParameterResolver, AfterEachCallback {
    private static final Namespace STORE = Namespace.create(ClusterExtension.class);

    private record Run(Cluster cluster, AutoCloseable turn, List<Space> spaces, long startNanos) {}

    @Override
    public void beforeEach(ExtensionContext context) throws IOException, InterruptedException {
        Cluster cluster = cluster(context);
        AutoCloseable turn = cluster.turns().take(isExclusive(context));
        context.getStore(STORE).put(Run.class, new Run(cluster, turn, new ArrayList<>(), System.nanoTime()));
        if (isExclusive(context)) {
            Space.awaitEarlierPodsGone(cluster);
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return List.of(Cluster.class, Space.class)
                .contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (parameter.getParameter().getType() == Cluster.class) {
            return cluster(context);
        }
        Run run = context.getStore(STORE).get(Run.class, Run.class);
        if (run == null) {
            throw new IllegalStateException("A Space belongs to one test: take it in the test or in @BeforeEach");
        }
        var space = Space.create(run.cluster(), context.getRequiredTestMethod().getName());
        run.spaces().add(space);
        return space;
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        Run run = context.getStore(STORE).get(Run.class, Run.class);
        if (run == null) {
            return;
        }
        try {
            report(context, run);
            run.spaces().forEach(Space::delete);
            if (isExclusive(context)) {
                run.cluster().operator().restore();
            }
        } finally {
            run.turn().close();
        }
    }

    private static void report(ExtensionContext context, Run run) throws IOException {
        String method = context.getRequiredTestMethod().getName();
        String variant = context.getDisplayName().startsWith(method) ? "" : " " + context.getDisplayName();
        String test = context.getRequiredTestClass().getSimpleName() + "." + method + variant;
        boolean failed = context.getExecutionException().isPresent();
        double seconds = (System.nanoTime() - run.startNanos()) / 1e9;
        System.out.printf("%-4s %5.1f s  %s%n", failed ? "FAIL" : "ok", seconds, test);
        if (!failed) {
            return;
        }
        Path reports = Files.createDirectories(Checkout.ROOT.resolve("e2e/target/surefire-reports"));
        for (Space space : run.spaces()) {
            String report = "=== " + test + Report.of(run.cluster(), space.name()) + "\n";
            Path file = Files.writeString(reports.resolve(space.name() + ".log"), report);
            System.out.println("true".equals(System.getenv("CI")) ? report : "     its jobs, pods and logs: " + file);
        }
    }

    private static boolean isExclusive(ExtensionContext context) {
        return AnnotationSupport.findAnnotation(
                        context.getRequiredTestClass(), Exclusive.class, context.getEnclosingTestClasses())
                .isPresent();
    }

    private static Cluster cluster(ExtensionContext context) {
        return context.getRoot().getStore(STORE).computeIfAbsent(Cluster.class, _ -> Cluster.forTests(), Cluster.class);
    }
}
