#!/bin/sh
# usage: test.sh VERSION
# Tries the installed package, in which the libraries and terminfo are the environment's.
set -eux
version=$1
scratch=$(mktemp -d)
log=$scratch/crash.log
trap 'tmux -S "$scratch/tmux" kill-server || :; rm -rf "$scratch"' EXIT
export HOME="$scratch" XDG_STATE_HOME="$scratch" XDG_CONFIG_HOME="$scratch"

test "$(tftail --version)" = "tftail $version"

# A job keeps its output and its exit status.
status=0
tftail sh -c 'echo trained; exit 3' >"$scratch/out" || status=$?
test "$status" = 3
test "$(cat "$scratch/out")" = trained

cat >"$log" <<'LOG'
Traceback (most recent call last):
  File "train.py", line 7, in <module>
    fit(model)
ValueError: the batch is empty
LOG
for compress in cat gzip xz zstd bzip2; do
	$compress <"$log" >"$scratch/log"
	tftail --summary "$scratch/log" | grep '^Cause  *ValueError'
done

tmux -S "$scratch/tmux" -f /dev/null new-session -d -x 100 -y 30 tftail "$log"
tries=0
until tmux -S "$scratch/tmux" capture-pane -p | grep 'F1'; do
	test $((tries += 1)) -lt 60
	sleep 1
done
