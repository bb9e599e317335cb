"""--stacks and the s key, on real processes, with a stand-in for py-spy and with the real one."""

import json
import os
import shutil
import sys
import unittest

from harness import TFTAIL, Case, wait_until

# It answers with the file that the process wrote about itself, and notes how it was called.
FAKE_SPY = """\
#!/bin/sh
echo "$*" >>"$HOME/calls"
if [ -e "$HOME/trouble" ]; then . "$HOME/trouble"; fi
read -r stack <"$HOME/stack-$5" || :
echo "${stack:-[]}"
"""

# Rank 0 waits on a lock, rank 1 computes, and rank 2 waits for data.
RANK = """\
import json, os, sys, threading, time
rank = int(os.environ["RANK"])
def load_batch():
    while not os.path.exists("go") and os.path.exists("rank.py"): pass
def wait_for_others():
    ready()
    done.acquire() if rank == 0 else os.read(pipe[0], 1)
def release():
    while not os.path.exists("go") and os.path.exists("rank.py"): time.sleep(0.2)
    done.release(); os.write(pipe[1], b".")
def ready():
    frame = {"name": "load_batch" if rank == 1 else "wait_for_others", "filename": "rank.py",
             "line": 4 if rank == 1 else 7}
    with open(f"stack-{os.getpid()}", "w") as file: json.dump([{"frames": [frame]}], file)
    open(f"ready-{rank}", "w").close()
done, pipe = threading.Lock(), os.pipe()
done.acquire()
threading.Thread(target=release).start()
(ready(), load_batch()) if rank == 1 else wait_for_others()
print("rank", rank, "finished")
"""
LAUNCHER = f"""\
for rank in 0 1 2; do RANK=$rank '{sys.executable}' -S rank.py & done
wait
"""
HEADLINE = "rank 1 at rank.py:4 in load_batch; ranks 0, 2 at rank.py:7 in wait_for_others"


class Stacks(Case):
    def setUp(self):
        super().setUp()
        self.write("bin/py-spy", FAKE_SPY, mode=0o755)
        self.write("rank.py", RANK)
        self.write("run.sh", LAUNCHER)
        self.env["PATH"] = str(self.home / "bin")

    def start_job(self):
        screen = self.screen("/bin/sh", "run.sh", "--password=hunter22")
        for rank in range(3):
            self.wait_for_file(f"ready-{rank}")
        return screen

    def finish(self, screen):
        self.write("go")
        self.assertEqual(self.fact("exit"), "0")
        self.assertEqual(self.log().count(b"finished"), 3)
        screen.expect(" ok ")

    def test_a_long_command_is_not_cut_inside_a_secret(self):
        url = "https://ada:hunter22hunter22hunter22@example.org"
        self.start("/bin/sh", "run.sh", "x" * 125, url)
        self.wait_for_file("ready-0")
        text = self.tftail("--stacks").stdout
        self.assertIn("x" * 125, text)
        self.assertNotIn("hunter", text)

    def test_ranks_states_and_stacks_are_shown_and_kept(self):
        screen = self.start_job()
        text = self.tftail("--stacks").stdout
        self.assertEqual(text.splitlines()[0], HEADLINE)
        self.assertRegex(text, r"\n +- +\d+ .* sh run.sh --password")
        self.assertNotIn("hunter22", text + self.read(self.jobs / "1/stacks"))
        self.assertRegex(text, r"\nHost memory: .* of ")
        self.assertRegex(self.read("calls"), r"\A(dump --nonblocking --json --pid \d+\n){3}\Z")

        def states():
            processes = self.json("--stacks", "1")["processes"]
            return {process["rank"]: process["state"] for process in processes[1:]}
        wait_until(lambda: states() == {0: "lock", 1: "computing", 2: "input"}, states)
        self.finish(screen)
        self.assertRegex(self.tftail("--stacks").stdout,
                         HEADLINE + r"\nThis is from \w+ ago; job 1 has ended.\n")
        self.tftail("--prune", "0")
        self.assertFalse((self.jobs / "1").exists())

    def test_the_key_shows_them_and_leaving_waits_for_no_spy(self):
        screen = self.start_job()
        screen.press("s")
        screen.expect("rank 1 at rank.py:4 in load_batch")
        self.write("trouble", 'echo $$ >>"$HOME/hung"; exec /bin/sleep 600')
        screen.press("s")
        self.wait_for_file("hung")
        screen.press("q")
        self.finish(screen)
        screen.press("q")
        self.assertEqual(screen.status(), 0)

    def test_without_stacks_it_says_why_and_shows_the_processes(self):
        screen = self.start_job()
        self.tftail("--stacks")
        for trouble, help_text in [
                ("echo 'Permission Denied: Try running again' >&2; exit 1", "may not read"),
                (r"printf 'Error: odd\033[2J\n' >&2; exit 1", "and 2 more: odd\ufffd[2J\n"),
                ("echo '[{'; exit", "it gave no stack"),
                (None, "`pip install py-spy`")]:
            if trouble:
                self.write("trouble", trouble)
            else:
                (self.home / "bin/py-spy").unlink()
            text = self.tftail("--stacks", status=1).stdout
            self.assertIn(help_text, text)
            self.assertRegex(text, r"\n +2 +\d+ .* rank.py\n")
        self.finish(screen)
        self.assertEqual(self.json("--stacks")["headline"], HEADLINE)

    def test_a_read_that_fails_once_is_tried_again(self):
        screen = self.start_job()
        self.write("trouble", '[ -e "$HOME/tried-$5" ] || { : >"$HOME/tried-$5"; exit 1; }')
        self.assertEqual(self.json("--stacks")["headline"], HEADLINE)
        self.finish(screen)

    @unittest.skipUnless(shutil.which("py-spy"), "py-spy is not installed")
    def test_the_real_py_spy(self):
        self.env["PATH"] = os.environ["PATH"]
        screen = self.start_job()

        def answer():
            found = json.loads(self.run_program(
                ["sh", "-c", '"$0" --stacks --json || :', TFTAIL]).stdout)
            if "may not read" in (found["notes"] or ""):
                self.skipTest("py-spy is not allowed to read processes")
            return found["headline"] or ""
        wait_until(lambda: answer().endswith("ranks 0, 2 at rank.py:7 in wait_for_others"), answer)
        self.assertRegex(answer(), r"^rank 1 at rank.py:4 in load_batch;")
        self.finish(screen)

    def test_what_was_learnt_of_a_kill_stays_with_the_job(self):
        self.tftail("--summary", "--pty", "/bin/sh", "-c", "kill -9 $$", status=137)
        self.write(self.jobs / "1/memory", "It ran out\x1b[2J of memory.\n")
        self.assertEqual(self.json("--attach", status=137)["cause"]["advice"],
                         "It ran out\ufffd[2J of memory.")

    def test_a_running_job_is_preferred_to_a_later_one_that_has_ended(self):
        screen = self.start_job()
        self.tftail("--summary", "/bin/sh", "-c", ":")
        self.assertEqual(self.json("--stacks")["headline"], HEADLINE)
        self.finish(screen)

    def test_what_cannot_be_asked_is_refused(self):
        self.refuses(["--stacks"], "no job has been recorded")
        self.refuses(["--stacks", "--summary"], "--json")
        self.refuses(["--stacks", "--attach"], "only one")
        self.tftail("--summary", "/bin/sh", "-c", ":")
        self.refuses(["--stacks"], "no stacks were kept, and job 1 has ended")
        self.write(self.jobs / "1/stacks", '{"schema": 1, "tak')
        self.refuses(["--stacks", "1"], "no stacks were kept")
