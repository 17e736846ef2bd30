package muster.diagnosis;

/**
 * Every cause that Muster names. Conditions, the CLI and the troubleshooting page all read this table, and a constant's
 * name is the reason as users see it.
 */
public enum Reason {
    NameResolutionFailed(
            Retry.BACKOFF,
            "A host name did not resolve.",
            "Check that the cluster's DNS answers, and that the hostfile's names are spelt as the"
                    + " hosts know themselves."),
    HostUnreachable(
            Retry.BACKOFF,
            "The launch agent could not reach a host.",
            "Check that the host is up, that its sshd or kubelet listens, and that no firewall or"
                    + " NetworkPolicy is in the way."),
    RemoteLoginDenied(
            Retry.NEVER,
            "A host answered but refused the login.",
            "Check the key, its file mode, the user and the host-key policy; on Kubernetes,"
                    + " sshAuthMountPath must be that user's ~/.ssh."),
    SchedulerRefusedLaunch(
            Retry.BACKOFF,
            "The batch system would not start a proxy.",
            "Check that the allocation covers every host, or unset the batch system's variables and"
                    + " choose the launcher yourself."),
    ProxyNotFound(
            Retry.NEVER,
            "The MPI's proxy program is missing on a host.",
            "Give the launcher and the workers the same MPI under the same path, best from one image."),
    ProxyStartFailed(
            Retry.BACKOFF,
            "A proxy ended before it connected.",
            "Run the proxy program by hand on that host to see why it stops."),
    ProxyConnectionFailed(
            Retry.BACKOFF,
            "A proxy could not connect to the launcher.",
            "Check NetworkPolicies, firewalls and routes from those hosts to the launcher; with"
                    + " several interfaces, name the right one."),
    ProxyLost(
            Retry.BACKOFF,
            "A proxy died or lost its connection while the job ran.",
            "Look on that host for a crash, a kill or a network outage at that time."),
    VersionMismatch(
            Retry.NEVER,
            "The launcher and a proxy come from different MPI versions.",
            "Use one MPI build everywhere; on Kubernetes, pin both images to one digest."),
    SingletonRanks(
            Retry.NEVER,
            "Each process ran alone, as rank 0 of 1.",
            "Start the program with the mpirun of the MPI that it was built with."),
    LauncherMisconfigured(
            Retry.NEVER,
            "The launcher refused its options or its environment.",
            "Correct the option, interface or directory that it names."),
    InsufficientSlots(
            Retry.NEVER,
            "More ranks were asked for than the hosts have slots.",
            "Ask for fewer ranks, add hosts or slots, or allow oversubscription."),
    BindingFailed(
            Retry.NEVER,
            "Ranks could not be bound to the CPUs asked for.",
            "Turn binding off (--bind-to none), or give each host whole CPUs of its own."),
    ExecutableNotFound(
            Retry.NEVER,
            "The program is missing or not executable.",
            "Check its path and mode, and that the image or volume that holds it is on every host."),
    SharedLibraryMissing(
            Retry.NEVER,
            "The loader could not find a shared library.",
            "Install the library on every host, or set LD_LIBRARY_PATH and pass it on to the ranks."),
    ResourceLimitExceeded(
            Retry.NEVER,
            "A limit on open files, processes or locked memory was reached.",
            "Raise that limit (ulimit, or the container runtime's defaults), or run fewer ranks on a host."),
    SharedMemoryFailed(
            Retry.NEVER,
            "Shared memory between ranks on one host failed.",
            "Enlarge /dev/shm; if cross-memory attach was denied, turn it off or permit ptrace."),
    FabricInitFailed(
            Retry.BACKOFF,
            "MPI_Init found no usable network transport.",
            "Give the job its network device, or choose TCP (FI_PROVIDER=tcp, UCX_TLS=tcp,self or --mca pml ob1)."),
    PeerConnectionFailed(
            Retry.BACKOFF,
            "Ranks started but could not reach one another.",
            "Name an interface that routes between all hosts (spec.networkInterface on Kubernetes),"
                    + " and allow traffic between them."),
    ConnectAcceptFailed(
            Retry.BACKOFF,
            "Two MPI jobs could not join.",
            "Give both jobs the same name server and MPI version, and publish each name once, before it is looked up."),
    RankKilled(
            Retry.BACKOFF,
            "A rank was killed from outside.",
            "See whether the host ran out of memory or a time limit ended; if memory, raise it or run"
                    + " fewer ranks there."),
    RankCrashed(Retry.BACKOFF, "A rank crashed.", "Read its backtrace in the output, or run it under a debugger."),
    ApplicationFailed(
            Retry.BACKOFF, "The program reported a failure.", "Read the program's output before the failure."),
    NCCLError(
            Retry.BACKOFF,
            "NCCL failed.",
            "Run with NCCL_DEBUG=WARN, then check the driver, the interface and /dev/shm."),
    OutOfMemory(
            Retry.NEVER,
            "A process was killed at its container's memory limit.",
            "Raise resources.limits.memory, or run fewer ranks in a pod."),
    RanksOnLauncher(
            Retry.NEVER,
            "mpirun ended without calling on any worker.",
            "Remove the option or variable that keeps ranks local, such as -hosts localhost, and check"
                    + " mpiImplementation; or remove the workers if that is meant."),
    UnknownHost(
            Retry.NEVER,
            "mpirun asked for a host that is not one of the job's pods.",
            "Use only the names in /etc/mpi/hostfile."),
    TooManyRequests(
            Retry.NEVER,
            "The launcher sent more, or larger, requests for proxies than Muster accepts.",
            "Look for a loop that calls the remote shell without waiting for it."),
    ExecRefused(
            Retry.NEVER,
            "The cluster does not let Muster exec into the job's pods.",
            "Allow pods/exec for the operator, or set spec.bootstrap: SSH."),
    ExecFailed(
            Retry.BACKOFF,
            "The exec call into a pod kept failing.",
            "Check the kubelet on that node and its link to the API server, and that the image has /bin/sh."),
    SshNotAvailable(Retry.NEVER, "The job called ssh, and its workers run no sshd.", "Set spec.bootstrap: SSH."),
    ContainerFailed(
            Retry.BACKOFF,
            "A container of the job stopped.",
            "Read that container's log; a worker's first container must keep running until the launcher ends."),
    ContainerCannotRun(
            Retry.NEVER,
            "A container's command could not be started.",
            "Correct the command or the image; a worker needs no command."),
    InvalidJob(
            Retry.NEVER,
            "The job's spec or a pod template is invalid.",
            "Correct the field, then delete the job and apply it again."),
    DeadlineExceeded(
            Retry.NEVER,
            "The job ran past runPolicy.activeDeadlineSeconds.",
            "Raise the deadline, or find out why the job was slow."),
    ResultLost(
            Retry.NEVER,
            "A job that Kubeflow's operator started has lost its launcher, so its result is unknown.",
            "Check the job's outputs, and submit it again if they are incomplete."),
    PodDeleted(
            Retry.DISRUPTION,
            "A pod of the job was deleted.",
            "Find who deleted it in the audit log; to pause a job, set runPolicy.suspend."),
    PodEvicted(
            Retry.DISRUPTION,
            "A pod of the job was evicted.",
            "If its node was short of memory or disk, set requests that cover the job's use; after a"
                    + " drain, nothing needs doing."),
    PodPreempted(
            Retry.DISRUPTION,
            "A pod of the job gave way to one of higher priority.",
            "Give the job a higher priorityClassName, or queue it."),
    NodeLost(Retry.DISRUPTION, "A node stopped answering.", "Check that node, its kubelet and its network."),
    Unschedulable(Retry.WAIT, "No node can take a pod.", "Lower its requests, loosen its selectors, or add nodes."),
    ImagePullFailed(
            Retry.WAIT,
            "An image cannot be pulled.",
            "Check the image's name and tag, imagePullPolicy and imagePullSecrets."),
    PodSetupFailed(
            Retry.WAIT,
            "A pod's volume, network or configuration cannot be set up.",
            "Create or repair what the message names."),
    PodNotReady(Retry.WAIT, "A pod runs but fails its readiness probe.", "Correct or remove the probe."),
    PodRejected(
            Retry.WAIT,
            "The API server refused one of the job's objects.",
            "Free some quota, or meet the policy that the message names; Muster keeps trying."),
    NameConflict(
            Retry.WAIT,
            "An object that the job does not own has a name that the job needs.",
            "Delete that object, or give the job another name."),
    PodGroupUnavailable(
            Retry.WAIT,
            "Gang scheduling is on, but the scheduler's PodGroup CRD is missing.",
            "Install that scheduler, or turn gang scheduling off in the chart."),
    NoFailure(Retry.NEVER, "The output shows no failure.", "Nothing to do."),
    Unknown(
            Retry.BACKOFF,
            "The output names no cause.",
            "Read it from its first error, or run again with the launcher's verbose option.");

    private final Retry retry;
    private final String meaning;
    private final String remedy;

    Reason(Retry retry, String meaning, String remedy) {
        this.retry = retry;
        this.meaning = meaning;
        this.remedy = remedy;
    }

    public Retry retry() {
        return retry;
    }

    public String meaning() {
        return meaning;
    }

    public String remedy() {
        return remedy;
    }
}
