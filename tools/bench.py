#!/usr/bin/env python3
"""Measure tftail beside lnav, wc and script, and print the table in docs/performance.md.

    bench.py TFTAIL FOLDER [--real FOLDER] [--earlier TFTAIL] [--mb 256] [--runs 7] [--only ROWS]

Logs are made once and kept in FOLDER, which needs 15 times --mb and 1.1 GB. Times are medians.
--real names a folder of real logs, which are joined and repeated. --earlier names another build,
whose start-up is timed beside this one's.
"""

import argparse
import fcntl
import io
import json
import os
import pty
import select
import shutil
import signal
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

import genlog

MIB = 1 << 20
FLOOD = "import sys\nfor i in range({}): print(f'step {{i}} loss={{1 / (i + 1):.6f}} ' + 'x' * 40)"
FLOOD_LINES = 1_000_000
MERGED_FILES = 8
MERGED_LINES = 2_000_000


def row(what: str, figure: str, goal: str) -> None:
    print(f"| {what} | {figure} | {goal} |", flush=True)


def make_logs(folder: Path, mb: int) -> dict[str, Path]:
    logs = {name: folder / f"{name}-{mb}.log" for name in ("train", "unique", "tenfold")}
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in logs.items():
        if path.exists():
            continue
        with open(folder / "unfinished", "wb") as out:
            for _ in range(10 if name == "tenfold" else 0):
                out.write(logs["train"].read_bytes())
            if name != "tenfold":
                genlog.write_log(out, name, mb * MIB, 0)
        (folder / "unfinished").rename(path)
    return logs


def join_real_logs(real: Path, joined: Path, mb: int) -> None:
    logs = sorted(real.rglob("*.log"))
    once = b"".join(path.read_bytes().rstrip(b"\n") + b"\n" for path in logs)
    if not once:
        sys.exit(f"{real} holds no file named *.log")
    repeated = (once * (mb * MIB // len(once) + 1))[:mb * MIB]
    joined.write_bytes(repeated[:repeated.rindex(b"\n") + 1])


def make_rank_logs(folder: Path) -> list[Path]:
    """Their lines take turns, which is the worst case for merging."""
    paths = [folder / f"rank{rank}.log" for rank in range(MERGED_FILES)]
    start = datetime(2025, 3, 1)
    for rank, path in enumerate(paths):
        if not path.exists():
            path.write_text("".join(
                f"{start + timedelta(milliseconds=40 * step + rank):%F %T.%f} INFO step {step} "
                f"loss={1 / (step + 1):.5f}\n" for step in range(MERGED_LINES // MERGED_FILES)
            ), encoding="utf-8")
    return paths


def seconds(command: list[str]) -> float:
    started = time.monotonic()
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - started


def rounds_of(runs: int, *trials: Callable[[], float]) -> list[list[float]]:
    """Alternates between trials, so that a busy spell slows them all. The first round warms up."""
    return [[trial() for trial in trials] for _ in range(runs + 1)][1:]


def medians(rounds: list[list[float]]) -> list[float]:
    return [statistics.median(times) for times in zip(*rounds)]


def in_turn(runs: int, *trials: Callable[[], float]) -> list[float]:
    return medians(rounds_of(runs, *trials))


class Terminal:
    """A program on a pty of 120 by 40."""

    def __init__(self, command: list[str]) -> None:
        self.started = time.monotonic()
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command], stdin=slave, stdout=slave, stderr=slave)
        os.close(slave)

    def read(self, timeout: float) -> bytes:
        try:
            ready = select.select([self.master], [], [], timeout)[0]
            return os.read(self.master, MIB) if ready else b""
        except OSError:
            return b""

    def wait_for(self, text: bytes) -> float:
        seen, deadline = b"", time.monotonic() + 120
        while text not in seen:
            if time.monotonic() > deadline:
                raise TimeoutError(f"the screen never showed {text!r}")
            seen = seen[-len(text):] + self.read(1)
        return time.monotonic()

    def drain(self, duration: float) -> None:
        end = time.monotonic() + duration
        while time.monotonic() < end:
            self.read(0.005)

    def wait_until_idle(self) -> float:
        """How long it was busy for, from its start."""
        used, busy_at = 0.0, self.started
        while time.monotonic() < busy_at + 1:
            self.drain(0.02)
            before, used = used, cpu_seconds(self.process.pid)
            busy_at = time.monotonic() if used > before + 0.005 else busy_at
        return busy_at - self.started

    def finish(self) -> float:
        while self.read(120):
            pass
        self.process.wait()
        return time.monotonic() - self.started

    def key_times(self, count: int) -> list[float]:
        """From the help key to the help being drawn."""
        times = []
        for _ in range(count):
            pressed = time.monotonic()
            os.write(self.master, b"h")
            times.append(self.wait_for(b"Previous error") - pressed)
            os.write(self.master, b"h")
            self.drain(0.04)
        return times

    def status(self, key: str) -> int:
        return process_status(self.process.pid, key)


@contextmanager
def terminal(*command: str | Path) -> Iterator[Terminal]:
    opened = Terminal([str(word) for word in command])
    try:
        yield opened
    finally:
        opened.process.kill()
        opened.process.wait()
        os.close(opened.master)


def process_status(pid: int, key: str) -> int:
    lines = Path(f"/proc/{pid}/status").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key + ":"))


def cpu_seconds(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def bench_throughput(tftail: str, logs: dict[str, Path], runs: int) -> None:
    def reading(name: str) -> Callable[[], float]:
        return lambda: seconds([tftail, "--json", str(logs[name])])

    for mix, goal in (("real", 3), ("train", 5), ("unique", 1.5)):
        if mix not in logs:
            row(f"`--json` on `{mix}`", "skipped: no folder of real logs was given", "")
            continue
        path = str(logs[mix])
        rounds = rounds_of(
            runs, reading(mix),
            lambda: seconds(["lnav", "-n", "-c", ";SELECT lines FROM lnav_file", path]))
        ours, lnav = medians(rounds)
        ratios = [theirs / mine for mine, theirs in rounds]
        row(f"`--json` on `{mix}`",
            f"{ours:.2f} s, {lnav / ours:.1f} times lnav's speed "
            f"({min(ratios):.1f} to {max(ratios):.1f})", f"{goal} times")
    once, tenfold = in_turn(runs, reading("train"), reading("tenfold"))
    row("Ten times the input", f"{tenfold / once:.1f} times the time", "at most 11")


def bench_merging(tftail: str, rank_logs: list[Path], runs: int) -> None:
    command = [tftail, "--json", *map(str, rank_logs)]
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0))), *command]
    ours, alone = in_turn(runs, lambda: seconds(command), lambda: seconds(one_core))
    row(f"`--json` on {len(rank_logs)} files merged",
        f"{ours:.2f} s, {alone / ours:.1f} times its speed on one core", "")


def bench_indexing_on_screen(tftail: str, logs: dict[str, Path], runs: int) -> None:
    name = "real" if "real" in logs else "train"

    def trial() -> float:
        with terminal(tftail, logs[name]) as screen:
            return screen.wait_until_idle()

    row(f"All of `{name}` read on the screen", f"{in_turn(runs, trial)[0]:.2f} s", "")


def bench_start_up(tftail: str, earlier: str | None, scratch: Path, runs: int) -> None:
    log = scratch / "one.log"
    log.write_text("step 1 loss=0.5\n", encoding="utf-8")
    ours, theirs = in_turn(20 * runs, lambda: seconds([tftail, "--json", str(log)]),
                           lambda: seconds([earlier or tftail, "--json", str(log)]))
    beside = f", {ours / theirs:.2f} of the earlier build's time" if earlier else ""
    row("`--json` on a one-line log", f"{1000 * ours:.1f} ms{beside}", "a third of 1.0's time")


def screen_peak(tftail: str, paths: list[Path]) -> tuple[int, float]:
    """How many lines they have, and the MiB that showing them takes."""
    lines = json.loads(subprocess.check_output([tftail, "--json", *paths]))["lines"]
    with terminal(tftail, *paths) as screen:
        screen.wait_until_idle()
        return lines, screen.status("VmHWM") / 1024


def bench_memory(tftail: str, logs: dict[str, Path], rank_logs: list[Path]) -> None:
    for name, path in logs.items():
        lines, peak = screen_peak(tftail, [path])
        row(f"Peak memory of the screen on `{name}` ({lines:,} lines)", f"{peak:.1f} MiB",
            f"{24 + 4 * lines / MIB:.1f} MiB")
    lines, peak = screen_peak(tftail, rank_logs)
    row(f"Peak memory of the screen on {len(rank_logs)} files merged ({lines:,} lines)",
        f"{peak:.1f} MiB", "48 MiB")


def bench_first_screen(tftail: str, log: Path, runs: int) -> None:
    def trial() -> float:
        with terminal(tftail, log) as screen:
            return screen.wait_for(b"planted failure") - screen.started

    row(f"First screen of {log.stat().st_size // MIB:,} MiB",
        f"{1000 * in_turn(runs, trial)[0]:.0f} ms", "50 ms")


def bench_keys(tftail: str, logs: dict[str, Path]) -> None:
    def report(when: str, times: list[float]) -> None:
        row(f"Key to redraw {when}",
            f"{1000 * statistics.median(times):.0f} ms, at worst {1000 * max(times):.0f} ms",
            "30 ms")

    with terminal(tftail, logs["tenfold"]) as screen:
        screen.wait_for(b"planted failure")
        report("while indexing", screen.key_times(20))
        screen.wait_until_idle()
        report("at rest", screen.key_times(20))
        os.write(screen.master, b"/no such text\r")
        report("while searching", screen.key_times(20))
    with terminal(tftail, sys.executable, "-c", FLOOD.format(3 * FLOOD_LINES)) as screen:
        screen.wait_for(b"loss")
        report("under a flood", screen.key_times(20))
    seconds([tftail, "--summary", "--attach"])


def bench_flood(tftail: str, scratch: Path, runs: int) -> None:
    program, log = scratch / "flood.py", scratch / "flood.log"
    program.write_text(FLOOD.format(FLOOD_LINES), encoding="utf-8")
    expected = subprocess.check_output([sys.executable, program])

    def under(*command: str | Path) -> float:
        log.unlink(missing_ok=True)
        with terminal(*command) as screen:
            return screen.finish()

    def under_tftail() -> float:
        taken = under(tftail, "--leave", "--log", log, sys.executable, program)
        if log.read_bytes() != expected:
            raise RuntimeError("the recorded log is not the job's output")
        return taken

    ours, script = in_turn(
        runs, under_tftail, lambda: under("script", "-qc", f"{sys.executable} {program}", log))
    row("A job that prints flat out, every byte recorded",
        f"{ours:.2f} s, {ours / script:.2f} of its time under `script`", "at most 1.10")


def bench_redirected(tftail: str, scratch: Path, runs: int) -> None:
    job, out = [sys.executable, "-c", FLOOD.format(5 * FLOOD_LINES)], scratch / "flood.out"

    def into_file(command: list[str]) -> float:
        with open(out, "wb") as file:
            started = time.monotonic()
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file, check=True)
            return time.monotonic() - started

    ours, bare = in_turn(runs, lambda: into_file([tftail, *job]), lambda: into_file(job))
    row("A job that prints flat out to a file, with its summary",
        f"{ours:.2f} s, {ours / bare:.3f} of its time alone", "at most 1.03")


def lock_holder(job: Path) -> int:
    with open(job / "watcher", "rb") as file:
        lock = fcntl.fcntl(file, fcntl.F_GETLK, struct.pack("hhqqi", fcntl.F_WRLCK, 0, 0, 0, 0))
    return int(struct.unpack("hhqqi", lock)[4])


def bench_listing(tftail: str, scratch: Path, runs: int) -> None:
    os.environ["XDG_STATE_HOME"] = str(scratch / "many")
    seconds([tftail, "--summary", sys.executable, "-c", FLOOD.format(1000)])
    for number in range(2, 1001):
        shutil.copytree(scratch / "many/tftail/jobs/1", scratch / f"many/tftail/jobs/{number}",
                        ignore=shutil.ignore_patterns("socket"))

    used: list[float] = []

    def first_screen() -> float:
        with terminal(tftail) as screen:
            taken = screen.wait_for(b"1,000 jobs") - screen.started
            used.append(cpu_seconds(screen.process.pid))
            return taken

    printed, shown = in_turn(runs, lambda: seconds([tftail, "--jobs"]), first_screen)
    row("`--jobs` with 1,000 finished jobs", f"{1000 * printed:.0f} ms", "100 ms")
    row("Their list on the screen",
        f"{1000 * shown:.0f} ms ({1000 * statistics.median(used):.0f} ms of CPU)", "100 ms")


def make_archive(folder: Path, count: int) -> Path:
    """Logs of 100 kB that fail of 20 causes, each with numbers and paths of its own."""
    archive = folder / f"archive-{count}"
    if archive.exists():
        return archive
    unfinished = folder / "unfinished-archive"
    unfinished.mkdir(exist_ok=True)
    bodies = [io.BytesIO() for _ in range(20)]
    for seed, body in enumerate(bodies):
        genlog.write_log(body, "train", 100_000, seed)
    for number in range(count):
        kind = number % len(bodies)
        cause = f"no {chr(ord('a') + kind) * 3}s in /data/{number}/x.bin at step {number}"
        (unfinished / f"slurm-{number}.out").write_bytes(
            bodies[kind].getvalue().replace(b"planted failure", cause.encode()))
    return unfinished.rename(archive)


def bench_causes(tftail: str, folder: Path, runs: int) -> None:
    def trial(archive: Path) -> tuple[float, float, float]:
        """Seconds taken, seconds of processor time, and the peak of memory in MiB."""
        started = time.monotonic()
        result = subprocess.run(["time", "-f", "%U %S %M", tftail, "--json", "--causes", archive],
                                capture_output=True, check=True)
        if len(result.stdout.splitlines()) != 20:
            raise RuntimeError("the failures were not grouped into their 20 causes")
        user, system, peak = map(float, result.stderr.split())
        return time.monotonic() - started, user + system, peak / 1024

    archives = make_archive(folder, 1000), make_archive(folder, 10_000)
    rounds = [[trial(archive) for archive in archives] for _ in range(runs + 1)][1:]
    few, many = ([statistics.median(each) for each in zip(*trials)] for trials in zip(*rounds))
    row("`--causes` on 1,000 logs of 100 kB",
        f"{few[0]:.2f} s ({few[1]:.2f} s of CPU), {few[2]:.1f} MiB", "2 s, 64 MiB")
    row("Ten times as many",
        f"{many[0] / few[0]:.1f} times the time ({many[1] / few[1]:.1f} of CPU), {many[2]:.1f} MiB",
        "at most 11")


def bench_quiet(tftail: str, scratch: Path) -> None:
    pids = scratch / "pids"
    job = 'echo $$ $PPID >"$0"; echo resting; exec sleep 60'
    with terminal(tftail, "sh", "-c", job, pids) as screen:
        screen.wait_for(b"running")
        screen.drain(3)
        sleeper, recorder = map(int, pids.read_text(encoding="utf-8").split())
        watcher = lock_holder(max(scratch.glob("tftail/jobs/*"), key=lambda job: int(job.name)))
        ours = screen.process.pid, recorder, watcher
        before = [cpu_seconds(pid) for pid in ours]
        screen.drain(10)
        used = [cpu_seconds(pid) - then for pid, then in zip(ours, before)]
        row("Following a quiet job", f"{10 * sum(used):.2f}% of a core", "under 0.5%")
        row("The recorder's memory", f"{process_status(recorder, 'VmRSS') / 1024:.1f} MiB",
            "under 3 MiB")
        row("The watcher of a quiet job",
            f"{10 * used[2]:.2f}% of a core, {process_status(watcher, 'VmRSS') / 1024:.1f} MiB",
            "under 0.5%, 25 MiB")
        os.kill(sleeper, signal.SIGTERM)
        screen.wait_for(b"SIGTERM")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tftail", type=lambda path: str(Path(path).resolve()))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--real", type=Path)
    parser.add_argument("--earlier")
    parser.add_argument("--only", action="append", help="a group of rows, such as memory")
    parser.add_argument("--mb", type=int, default=256)
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()
    for tool in ("lnav", "script", "setsid", "taskset", "time"):
        if not shutil.which(tool):
            parser.error(f"{tool} is needed")

    logs = make_logs(args.folder, args.mb)
    if args.real:
        logs["real"] = args.folder / "real.log"
        join_real_logs(args.real, logs["real"], args.mb)
    tftail, runs = args.tftail, args.runs
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("PYTHONUNBUFFERED", None)
        os.environ.update(HOME=home, XDG_STATE_HOME=home, XDG_CONFIG_HOME=home,
                          TERM="xterm-256color", LC_ALL="C.UTF-8")
        scratch = Path(home)
        groups: dict[str, Callable[[], None]] = {
            "throughput": lambda: bench_throughput(tftail, logs, runs),
            "merging": lambda: bench_merging(tftail, make_rank_logs(args.folder), runs),
            "on-screen": lambda: bench_indexing_on_screen(tftail, logs, runs),
            "start-up": lambda: bench_start_up(tftail, args.earlier, scratch, runs),
            "memory": lambda: bench_memory(tftail, logs, make_rank_logs(args.folder)),
            "first-screen": lambda: bench_first_screen(tftail, logs["tenfold"], runs),
            "keys": lambda: bench_keys(tftail, logs),
            "flood": lambda: bench_flood(tftail, scratch, runs),
            "redirected": lambda: bench_redirected(tftail, scratch, runs),
            "quiet": lambda: bench_quiet(tftail, scratch),
            "listing": lambda: bench_listing(tftail, scratch, runs),
            "causes": lambda: bench_causes(tftail, args.folder, runs),
        }
        if set(args.only or []) - set(groups):
            parser.error(f"--only takes one of {', '.join(groups)}")
        print("| | Measured | Goal |\n|---|---|---|")
        for name in args.only or groups:
            os.environ["XDG_STATE_HOME"] = home
            groups[name]()
    return 0


if __name__ == "__main__":
    sys.exit(main())
