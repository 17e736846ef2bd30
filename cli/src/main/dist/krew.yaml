apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: mpi
spec:
  version: v@VERSION@
  shortDescription: Run MPI jobs and explain their failures
  description: |
    Submits an MPIJob to Muster, streams its output and exits with its exit code.
    Says which proxy failed, where and why, for a job or for a saved mpirun log.
  caveats: |
    Needs Java 25 or later, on PATH or in JAVA_HOME.
    For completion, link kubectl_complete-mpi from the plugin's directory into your PATH.
  platforms:
    - selector:
        matchExpressions:
          - key: os
            operator: In
            values: [linux, darwin]
      uri: "@URI@"
      sha256: "@SHA256@"
      bin: kubectl-mpi
