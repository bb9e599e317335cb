"""What the process tests share: a private home, and ways to run tftail and wait on it."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from virtual_terminal import VirtualTerminal

TFTAIL = os.environ["TFTAIL"]
SOURCE = Path(os.environ["TFTAIL_SOURCE"])
BUILD = Path(os.environ["TFTAIL_BUILD"])
PATIENCE = 120

CRASH = """\
Loading the café data
step 1 loss=0.9
step 2 loss=0.5
Traceback (most recent call last):
  File "train.py", line 7, in <module>
    fit(model)
ValueError: the batch is empty
"""
CAUSE = "ValueError: the batch is empty"
HEALTHY = "Loading the data\nstep 1 loss=0.9\nstep 2 loss=0.25\n"

# Jobs call gate("name") to wait until the test creates that file.
PRELUDE = """\
import os, signal, sys, time
from sys import exit
def gate(name):
    sys.stdout.flush()
    while not os.path.exists(name):
        os.stat("job.py")  # ends the job if the test has been cleared away
        time.sleep(0.01)
def mark(name, text=""):
    with open(f"{name}.{os.getpid()}", "w") as file:
        file.write(str(text))
    os.rename(f"{name}.{os.getpid()}", name)
mark("pid", os.getpid())
"""


def wait_until(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting\n{describe()}")
        time.sleep(0.01)
    return result


def status_of(pid):
    """A process's name and the fields after it, or nothing if it has gone."""
    try:
        name, _, fields = Path(f"/proc/{pid}/stat").read_text().partition("(")[2].rpartition(")")
    except OSError:
        return []
    return [name, *fields.split()]


def state(pid):
    return "".join(status_of(pid)[1:2])


def family(pid):
    """A process and its descendants, parents first."""
    parents = {int(name): status_of(name)[2:3] for name in os.listdir("/proc") if name.isdigit()}
    found = [pid]
    for member in found:
        found += sorted(child for child, parent in parents.items() if parent == [str(member)])
    return found


def helpers(pid, name="tft-"):
    return [each for each in family(pid) if "".join(status_of(each)[:1]).startswith(name)]


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="tftail-test-")
        self.addCleanup(self.clear_away, folder)
        self.home = Path(folder.name).resolve()
        (self.home / "tmp").mkdir()
        self.jobs = self.home / ".local/state/tftail/jobs"
        self.env = {name: value for name, value in os.environ.items()
                    if name in ("PATH", "LD_LIBRARY_PATH") or name.endswith("SAN_OPTIONS")}
        self.env.update(HOME=str(self.home), TMPDIR=str(self.home / "tmp"), TERM="vt100",
                        LC_ALL="C.UTF-8")

    @staticmethod
    def clear_away(folder):
        def cleared():
            with contextlib.suppress(OSError):  # a recorder may be writing its last line
                folder.cleanup()
            return not os.path.exists(folder.name)
        wait_until(cleared)

    def write(self, name, content="", mode=None):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if mode:
            path.chmod(mode)
        return name

    def append(self, name, text):
        with open(self.home / name, "a", encoding="utf-8") as file:
            file.write(text)

    def read(self, name):
        path = self.home / name
        return path.read_text("utf-8", "replace") if path.exists() else ""

    def wait_for_file(self, name):
        wait_until((self.home / name).exists, lambda: name)
        return self.read(name)

    def wait_for_text(self, name, text):
        wait_until(lambda: text in self.read(name), lambda: f"{text!r} in {self.read(name)!r}")

    def job(self, code):
        """The command for a Python job."""
        return [sys.executable, "-S", self.write("job.py", PRELUDE + code)]

    def fact(self, key, job=1):
        """Waits for a line of a job's file, and gives its value."""
        def value():
            lines = self.read(self.jobs / str(job) / "job").split("\n")[:-1]
            return [line.split(" ", 1)[1] for line in lines if line.startswith(key + " ")]
        return wait_until(value, lambda: key)[-1]

    def log(self, job=1):
        return (self.jobs / str(job) / "log").read_bytes()

    def run_program(self, command, status=0, **more):
        if "input" not in more:
            more.setdefault("stdin", subprocess.DEVNULL)
        result = subprocess.run(command, cwd=self.home, env=self.env, capture_output=True,
                                timeout=PATIENCE, **more)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr)
        return result

    def tftail(self, *words, **more):
        return self.run_program([TFTAIL, *words], **more)

    def json(self, *words, **more):
        return json.loads(self.tftail("--json", *words, **more).stdout)

    def refuses(self, words, *parts, status=2, **more):
        """Expects one line on standard error that has each of the parts, and no output."""
        result = self.tftail(*words, status=status, **more)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, r"\Atftail: [^\n]+\n\Z")
        for part in parts:
            self.assertIn(part, result.stderr)

    def start(self, *words, **more):
        """Starts tftail with its output going to the files out and err."""
        with open(self.home / "out", "wb") as out, open(self.home / "err", "wb") as err:
            process = subprocess.Popen(
                [TFTAIL, *words], cwd=self.home, env=self.env,
                **{"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err, **more})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def terminal(self, *command, **more):
        terminal = VirtualTerminal(command, self.home, self.env, wait_until, **more)
        self.addCleanup(terminal.close)
        return terminal

    def screen(self, *words, **more):
        return self.terminal(TFTAIL, *words, **more)


def default_signals():
    """A test run in the background inherits an ignored SIGINT, which jobs would inherit too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)


default_signals()
