package muster.e2e.scale;

import java.util.UUID;
import muster.e2e.cluster.Cluster;
import muster.e2e.cluster.Space;

/** What may happen to a cluster without any job noticing. */
enum Outage {
    STREAMS_CUT,
    KUBELETS_RESTARTED,
    API_SERVER_RESTARTED,
    OPERATOR_KILLED,
    CHART_UPGRADED;

    void strike(Space space) {
        Cluster cluster = space.cluster();
        switch (this) {
            case STREAMS_CUT -> cluster.faults().cutStreams();
            case KUBELETS_RESTARTED -> Cluster.NODES.forEach(cluster.faults()::restartKubelet);
            case API_SERVER_RESTARTED -> cluster.faults().restartApiServer();
            case OPERATOR_KILLED -> kill(OperatorProcess.leader(space));
            case CHART_UPGRADED -> cluster.operator().install("podAnnotations.upgrade=x" + UUID.randomUUID());
        }
    }

    /** A pod that has crashed before is replaced, or the kubelet's back-off would double with each kill. */
    private static void kill(OperatorProcess operator) {
        if (operator.pod().getStatus().getContainerStatuses().getFirst().getRestartCount() == 0) {
            operator.crash();
        } else {
            operator.signal("KILL");
            operator.space().cluster().client().resource(operator.pod()).delete();
        }
    }
}
