#!/bin/sh
# kubectl-mpi is this script with a jar appended. It starts that jar on the user's Java.
set -eu

fail() {
  printf 'error: kubectl-mpi needs Java 25 or later: %s\n' "$1" >&2
  exit 1
}

self=$(readlink -f -- "$0")
if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || fail "JAVA_HOME has no bin/java"
else
  java=$(command -v java) || fail "install it, or set JAVA_HOME"
fi

# In any other locale, Java spoils arguments and file names that are not ASCII.
export LC_ALL=C.UTF-8

# An archive of parsed classes halves the start-up time, but fits only one Java and one copy of this file.
cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/kubectl-mpi
# shellcheck disable=SC2012 # the listing is only digested
archive=$cache/$(ls -Lil "$java" "$self" | cksum)
archive=${archive% *}

prepare() {
  nice "$java" -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$archive.$$.classes" -cp "$self" muster.cli.Rehearsal
  # Resolving constants ahead of time would keep picocli's classes, which are of an old format, out of the archive.
  grep -v '^@cp ' "$archive.$$.classes" >"$archive.$$.kept"
  nice "$java" -Xshare:dump "-XX:SharedClassListFile=$archive.$$.kept" "-XX:SharedArchiveFile=$archive.$$" -cp "$self"
  mv -f "$archive.$$" "$archive.jsa"
  rm "$archive.$$.kept" "$archive.$$.classes"
  # shellcheck disable=SC2012 # the names are digits
  ls -t "$cache"/*.jsa | tail -n +5 | while IFS= read -r old; do rm -f "$old"; done
}

# One process at a time, and after a failure not again for ten minutes.
prepare_unseen() {
  # With a redirection of the call instead, the shell would keep the caller's pipe open, to restore it afterwards.
  exec </dev/null >/dev/null 2>&1
  trap '' HUP
  mkdir -p "$cache"
  find "$cache" -type f ! -name '*.jsa' -mmin +10 -exec rm -f {} +
  (set -C && : >"$archive.turn")
  # The command that the user waits for has the processor first.
  sleep 2
  prepare
}

# Asking takes time, and a Java that has an archive has been asked before.
if [ ! -f "$archive.jsa" ]; then
  version=$("$java" -version 2>&1 | sed -n 's/.* version "\(1\.\)\{0,1\}\([0-9]*\).*/\2/p')
  [ "${version:-25}" -ge 25 ] || fail "$java is Java $version; set JAVA_HOME to a newer one"
fi

if [ "${1:-}" = __prepare ]; then
  mkdir -p "$cache"
  [ -f "$archive.jsa" ] || prepare >/dev/null
  exit
fi

# Only reading a long log repays the optimising compiler.
case " $* " in
  *' explain '*) tiers=4 ;;
  *) tiers=1 ;;
esac
set -- "-XX:TieredStopAtLevel=$tiers" -cp "$self" muster.cli.KubectlMpi "$@"
if [ -f "$archive.jsa" ]; then
  set -- "-XX:SharedArchiveFile=$archive.jsa" "$@"
else
  prepare_unseen &
fi

terminals=
[ ! -t 0 ] || terminals=0
[ ! -t 1 ] || terminals=${terminals}1
[ ! -t 2 ] || terminals=${terminals}2
size=
[ -z "$terminals" ] || size=$(stty size 2>/dev/null </dev/tty) || true
exec "$java" -Xlog:disable -Xms16m -XX:-UsePerfData "-Dmuster.terminals=$terminals" \
  "-Dmuster.rows=${size% *}" "-Dmuster.columns=${size#* }" "$@"
