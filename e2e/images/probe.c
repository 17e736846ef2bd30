/* The test images' MPI program: probe [MODE [ARGUMENT...]]. docs/development.md lists the modes.
 * Every process first prints "started <epoch ms> <host>". */
#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char host[256];
static int rank, size;
static volatile sig_atomic_t terminated;

static void note_termination(int signal) { terminated = signal; }

/* Sleeps the whole time, whatever signals come. */
static void rest(int seconds) {
  struct timespec left = {.tv_sec = seconds};
  while (nanosleep(&left, &left)) continue;
}

static void print_hex(const char *label, const char *text) {
  printf("%s ", label);
  for (; *text; text++) printf("%02x", (unsigned char)*text);
  putchar('\n');
}

static void echo(int count, char **words) {
  const char *value = getenv(words[0]);
  if (value) print_hex("env", value);
  for (int i = 1; i < count; i++) print_hex("arg", words[i]);
}

static void affinity(void) {
  cpu_set_t cpus;
  sched_getaffinity(0, sizeof cpus, &cpus);
  printf("affinity %s", host);
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
    if (CPU_ISSET(cpu, &cpus)) printf(" %d", cpu);
  putchar('\n');
}

/* It goes on to MPI_Finalize: for a rank that exits without, mpirun may kill the others in mid-checkpoint. */
static void checkpoint(int seconds) {
  signal(SIGTERM, note_termination);
  printf("waiting %d\n", rank);
  while (!terminated) usleep(50000);
  printf("checkpointing %d\n", rank);
  rest(seconds);
  printf("checkpointed %d\n", rank);
  FILE *message = fopen("/dev/termination-log", "a"); /* outlives mpirun, which relays the lines above */
  if (!message) return;
  fprintf(message, "checkpointed %d\n", rank);
  fclose(message);
}

/* Exchanges group sizes, so that the line proves that messages cross. Every pair of ranks does, since MPICH's disconnect
 * does not wait, and UCX can crash a rank that is still dialling a job that has gone. */
static void greet(const char *verb, MPI_Comm other) {
  int peers, remote = 0;
  MPI_Comm_remote_size(other, &peers);
  for (int peer = 0; peer < peers; peer++)
    MPI_Sendrecv(&size, 1, MPI_INT, peer, 0, &remote, 1, MPI_INT, peer, 0, other, MPI_STATUS_IGNORE);
  if (rank == 0) printf("%s local=%d remote=%d\n", verb, size, remote);
  MPI_Barrier(other);
  MPI_Comm_disconnect(&other);
}

static void spawn(char *program, int count) {
  MPI_Comm children;
  char *arguments[] = {"child", NULL};
  MPI_Comm_spawn(program, arguments, count, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &children, MPI_ERRCODES_IGNORE);
  greet("spawned", children);
}

static void child(void) {
  MPI_Comm parent;
  MPI_Comm_get_parent(&parent);
  greet("child", parent);
}

static void publish(const char *service) {
  char port[MPI_MAX_PORT_NAME] = "";
  MPI_Comm client;
  if (rank == 0) {
    MPI_Open_port(MPI_INFO_NULL, port);
    MPI_Publish_name(service, MPI_INFO_NULL, port);
    printf("published %s\n", service);
  }
  MPI_Comm_accept(port, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &client);
  greet("accepted", client);
}

static void on_error(MPI_Errhandler handler) {
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
}

/* Takes back a name that other jobs may have left. The name server keeps an entry even for a refused publication. */
static void unpublish(const char *service) {
  char port[MPI_MAX_PORT_NAME] = "";
  on_error(MPI_ERRORS_RETURN);
  while (rank == 0 && MPI_Lookup_name(service, MPI_INFO_NULL, port) == MPI_SUCCESS)
    MPI_Unpublish_name(service, MPI_INFO_NULL, port);
  on_error(MPI_ERRORS_ARE_FATAL);
}

static void lookup(const char *service) {
  char port[MPI_MAX_PORT_NAME] = "";
  MPI_Comm server;
  on_error(MPI_ERRORS_RETURN);
  for (int tries = 0; rank == 0 && MPI_Lookup_name(service, MPI_INFO_NULL, port) != MPI_SUCCESS; tries++) {
    if (tries == 60) MPI_Abort(MPI_COMM_WORLD, 4);
    rest(1);
  }
  on_error(MPI_ERRORS_ARE_FATAL);
  MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &server);
  greet("connected", server);
}

static void eat_memory(void) {
  for (int i = 0; i < 128; i++) { /* bounded: 2 GiB */
    volatile char *block = malloc(1 << 24);
    for (int at = 0; block && at < 1 << 24; at += 4096) block[at] = 1;
  }
}

#define MODE(name, arguments) (!strcmp(mode, name) && argc >= 2 + (arguments))

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  struct timespec now;
  static char line[1 << 16];
  setvbuf(stdout, line, _IOLBF, sizeof line);
  gethostname(host, sizeof host);
  clock_gettime(CLOCK_REALTIME, &now);
  printf("started %lld %s\n", now.tv_sec * 1000LL + now.tv_nsec / 1000000, host);
  if (MODE("stamp", 0)) return 0;
  if (MODE("affinity", 0)) return affinity(), 0;
  if (MODE("echo", 1)) return echo(argc - 2, argv + 2), 0;

  int sum;
  MPI_Init(&argc, &argv);
  setvbuf(stdout, line, _IOLBF, sizeof line); /* MPICH turns buffering off, which would interleave parts of lines */
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("ok ranks=%d sum=%d\n", size, sum);
  int last = rank == size - 1;
  if (MODE("sleep", 1)) rest(atoi(argv[2]));
  else if (MODE("checkpoint", 1)) checkpoint(atoi(argv[2]));
  else if (MODE("spawn", 1)) spawn(argv[0], atoi(argv[2]));
  else if (MODE("child", 0)) child();
  else if (MODE("publish", 1)) publish(argv[2]);
  else if (MODE("republish", 1)) unpublish(argv[2]), publish(argv[2]);
  else if (MODE("lookup", 1)) lookup(argv[2]);
  else if (MODE("segv", 0)) { if (last) raise(SIGSEGV); }
  else if (MODE("abort", 0)) { if (last) MPI_Abort(MPI_COMM_WORLD, 42); }
  else if (MODE("exit", 0)) { if (last) exit(3); }
  else if (MODE("oom", 0)) { if (last) eat_memory(); }
  else if (*mode) {
    fprintf(stderr, "probe: unknown mode, or too few arguments: %s\n", mode);
    MPI_Abort(MPI_COMM_WORLD, 2);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
