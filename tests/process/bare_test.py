"""Away from a terminal, a job behaves with tftail as without: each case is run both ways."""

import contextlib
import os
import shlex
import signal
import socket
import subprocess
import time
import zlib
from signal import SIGCONT, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGSTOP, SIGTERM, SIGUSR1

from harness import CAUSE, CRASH, PATIENCE, TFTAIL, Case, family, helpers, state, wait_until

SIGNALS = [SIGHUP, SIGINT, SIGQUIT, SIGUSR1, signal.SIGUSR2, signal.SIGALRM, SIGTERM,
           signal.SIGWINCH, signal.SIGRTMIN]
FENCE = signal.SIGRTMAX

# A trainer and its worker, each of which lists the signals that it gets.
COUNTER = f"""
wanted = {[int(number) for number in SIGNALS + [FENCE]]}
signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
who = "trainer" if os.fork() else "worker"
mark(who)
while True:
    os.stat("job.py")
    if info := signal.sigtimedwait(wanted, 0.1):
        with open(who, "a") as file:
            print(info.si_signo, file=file)
"""

KINDS = """
import stat
def kind(fd):
    return "terminal" if os.isatty(fd) else stat.filemode(os.fstat(fd).st_mode)[0]
mark("seen", " ".join([kind(1), kind(2), "shared" if os.path.sameopenfile(1, 2) else "apart"]))
"""

ROWS = """
print("loading", file=sys.stderr)
for n in range(1000): print(f"{n},cat,{n % 7}")
"""
ROWS_TEXT = "".join(f"{n},cat,{n % 7}\n" for n in range(1000))


class BothWays(Case):
    def both_ways(self, scenario, expected):
        """The scenario is given the words that go before the job's, and a fresh folder."""
        top = self.home
        for name, run in ("bare", []), ("wrapped", [TFTAIL]):
            with self.subTest(name):
                self.home = top / f"{name}{len(os.listdir(top))}"
                self.home.mkdir()
                self.assertEqual(scenario(run), expected)
        self.home = top

    def begin(self, command, **more):
        with open(self.home / "out", "wb") as out:
            process = subprocess.Popen(command, cwd=self.home, env=self.env, **{
                "stdin": subprocess.DEVNULL, "stdout": out, "stderr": out,
                "start_new_session": True, **more})
        self.addCleanup(self.end, process)
        return process

    @staticmethod
    def end(process):
        if process.poll() is None:
            os.killpg(process.pid, SIGKILL)
        with process:
            pass

    def shell(self, script, code, expected, before=()):
        """Runs a script in which $JOB stands for the job, and compares what it prints."""
        def scenario(run):
            line = script.replace("$JOB", shlex.join(run + self.job(code)))
            return self.run_program([*before, "bash", "-c", line], start_new_session=True).stdout
        self.both_ways(scenario, expected)


class Streams(BothWays):
    def test_files_get_their_own_bytes(self):
        self.shell("$JOB >out 2>err; cat out; head -n 1 err", ROWS, ROWS_TEXT + "loading\n")

    def test_appending(self):
        self.shell("echo old >out; $JOB >>out 2>err; echo new >>out; cat out", ROWS,
                   f"old\n{ROWS_TEXT}new\n")

    def test_a_pipe_gets_any_bytes_before_the_next_command_writes(self):
        data = bytes(range(256)) * 9000

        def scenario(run):
            job = shlex.join(run + self.job("sys.stdout.buffer.write(bytes(range(256)) * 9000)"))
            process = self.begin(["sh", "-c", job + "; echo next"], stdout=subprocess.PIPE)
            return zlib.crc32(process.stdout.read())
        self.both_ways(scenario, zlib.crc32(data + b"next\n"))

    def test_each_stream_stays_the_kind_of_thing_it_was(self):
        for redirection, kinds in ((">out 2>err", "- - apart"), (">out 2>&1", "- - shared"),
                                   ("2>&1 | cat >out", "p p shared"), ("| cat", "p p apart"),
                                   ("2>/dev/null | cat", "p c apart")):
            self.shell(f"$JOB {redirection}; cat seen", KINDS, kinds)

    def test_a_socket_stays_one(self):
        def scenario(run):
            ours, theirs = socket.socketpair()
            with ours, theirs:
                self.begin(run + self.job(KINDS + "print('hello')"), stdout=theirs).wait(PATIENCE)
                return self.read("seen"), ours.recv(100)
        self.both_ways(scenario, ("s - apart", b"hello\n"))

    def test_standard_error_is_still_a_terminal_and_prompts_work(self):
        def scenario(run):
            job = self.job(KINDS + """import getpass
print(os.get_terminal_size(2).columns, len(getpass.getpass()), "letters", file=sys.stderr)""")
            terminal = self.terminal("sh", "-c", '"$@" >out', "sh", *run, *job, columns=91)
            terminal.expect("Password:")
            terminal.press("hunter2\n")
            terminal.expect("91 7 letters")
            return terminal.status(), self.read("seen"), self.read("out")
        self.both_ways(scenario, (0, "- terminal apart", ""))

    def test_with_no_terminal_a_prompt_does_not_hang(self):
        self.shell("$JOB >out 2>&1; cat seen", """import getpass
try: getpass.getpass()
except EOFError: mark("seen", "went on")""", "went on")

    def test_head_breaks_the_pipe(self):
        self.shell("$JOB 2>err | head -n 1; echo ${PIPESTATUS[0]}",
                   "signal.signal(signal.SIGPIPE, signal.SIG_DFL)\nwhile True: print('y')",
                   "y\n141\n")

    def test_closing_standard_output_ends_the_pipe(self):
        self.shell("$JOB 2>err | { cat; touch go; }",
                   "print('all', flush=True); os.close(1); gate('go'); os._exit(0)", "all\n")

    def test_a_child_left_behind_is_still_heard(self):
        self.shell("{ $JOB 2>err; touch go; } | cat",
                   "if not os.fork(): gate('go'); print('late')\nelse: exit(1)", "late\n")

    def test_jobs_that_share_a_pipe_keep_whole_lines(self):
        self.shell("{ $JOB a & $JOB b; } 2>err | sort | uniq -c | awk '{print $1}'",
                   "for n in range(20000): os.write(1, sys.argv[1].encode() * 99 + b'\\n')",
                   "20000\n20000\n")

    def test_nohup_diverts_nothing(self):
        def scenario(run):
            self.begin(run + ["sh", "-c", "nohup echo kept"]).wait(PATIENCE)
            return self.read("out").split("\n")[0], self.read("nohup.out")
        self.both_ways(scenario, ("kept", ""))


class Signals(BothWays):
    def count(self, send, trainer, worker, words=(), wrapper=()):
        """Sends each signal, and compares how many the trainer and its worker got of each."""
        def scenario(run):
            process = self.begin((run and run + list(words)) + list(wrapper) + self.job(COUNTER))
            self.wait_for_file("trainer")
            self.wait_for_file("worker")
            numbers = [SIGINT, SIGUSR1, SIGTERM] if "--pty" in words else SIGNALS
            everyone = family(process.pid)
            for number in numbers:
                send(everyone, number)
            # What is sent to tftail alone is passed on in order, after any duplicates.
            fence = signal.SIGUSR2 if "--pty" in words else FENCE
            for number in numbers:
                wait_until(lambda: str(int(number)) in self.read("trainer").split())
            process.send_signal(fence)
            self.wait_for_text("trainer", f"{int(fence)}\n")
            if worker:
                wait_until(lambda: len(self.read("worker").split()) >= len(numbers))
            return [{self.read(who).split().count(str(int(number))) for number in numbers}
                    for who in ("trainer", "worker")]
        self.both_ways(scenario, [{trainer}, {worker}])

    @staticmethod
    def to_each(pids, number):
        for pid in pids:
            # The process that starts the watcher is soon gone.
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, number)
            until = time.monotonic() + 0.005
            while time.monotonic() < until:
                pass

    def check_every_way(self, *words):
        self.count(lambda pids, number: os.kill(pids[0], number), 1, 0, words)
        self.count(lambda pids, number: os.killpg(pids[0], number), 1, 1, words)
        self.count(self.to_each, 1, 1, words)
        self.count(lambda pids, number: self.to_each(pids[::-1], number), 1, 1, words)

    def test_to_tftail_alone_to_its_group_and_to_every_process(self):
        self.check_every_way()

    def test_the_same_under_print(self):
        self.check_every_way("--print")

    def test_the_same_under_pty(self):
        self.check_every_way("--pty")

    def test_one_to_the_group_does_not_hide_the_next_to_tftail(self):
        def scenario(run):
            process = self.begin(run + self.job(COUNTER))
            self.wait_for_file("worker")
            for count, send in enumerate([os.killpg, os.kill, os.killpg], 1):
                self.wait_for_file("trainer")
                send(process.pid, signal.SIGRTMIN)
                wait_until(lambda: len(self.read("trainer").split()) >= count)
            process.send_signal(FENCE)
            self.wait_for_text("trainer", str(int(FENCE)))
            return len(self.read("trainer").split())
        self.both_ways(scenario, 4)

    def test_a_job_that_makes_its_own_group_still_gets_the_groups(self):
        def scenario(run):
            process = self.begin(run + self.job("os.setpgid(0, 0); mark('ready'); gate('never')"),
                                 start_new_session=False, preexec_fn=os.setpgrp)
            self.wait_for_file("ready")
            os.killpg(process.pid, SIGTERM)
            return process.wait(PATIENCE)
        self.both_ways(scenario, -SIGTERM)

    def test_the_group_and_the_session_are_the_scripts(self):
        self.shell("$JOB $$ 2>err | cat", """
print({os.getpgrp(), os.getsid(0)} == {int(sys.argv[1])}); os.setsid()""", "True\n")

    def test_a_signal_to_the_parent_reaches_the_script(self):
        self.shell("trap 'echo told; touch go' USR1; $JOB >out 2>&1 & wait; wait $!; echo $?",
                   "os.kill(os.getppid(), signal.SIGUSR1); gate('go')", "told\n0\n")

    def test_sigkill_takes_the_job_and_spares_its_worker(self):
        def scenario(run):
            process = self.begin(run + self.job("""
if not os.fork(): mark("ready"); gate("go"); print("orphan"); exit()
gate("never")"""), stdout=subprocess.PIPE)
            self.wait_for_file("ready")
            process.kill()
            wait_until(lambda: state(self.read("pid")) in "Z")
            self.write("go")
            return process.wait(PATIENCE), process.stdout.read()
        self.both_ways(scenario, (-SIGKILL, b"orphan\n"))
        self.assertEqual(self.fact("signal"), "9")

    def stopping(self, stop, resume):
        def scenario(run):
            process = self.begin(run + self.job("mark('ready'); gate('go'); exit(3)"),
                                 start_new_session=False, preexec_fn=os.setpgrp)
            self.wait_for_file("ready")
            job = int(self.read("pid"))
            stop(process.pid)
            wait_until(lambda: state(job) == state(process.pid) == "T")
            seen = os.WSTOPSIG(os.waitpid(process.pid, os.WUNTRACED)[1])
            resume(process.pid)
            self.write("go")
            return seen, process.wait(PATIENCE)
        return scenario

    def test_stopping_and_continuing(self):
        for send in os.kill, os.killpg:
            for number in SIGSTOP, signal.SIGTSTP:
                self.both_ways(self.stopping(lambda pid: send(pid, number),
                                             lambda pid: send(pid, SIGCONT)), (number, 3))

    def test_a_job_that_is_stopped_by_its_own_pid_goes_on_by_it(self):
        def scenario(run):
            process = self.begin(run + self.job("os.kill(os.getpid(), signal.SIGSTOP); exit(3)"))
            job = int(self.wait_for_file("pid"))
            wait_until(lambda: state(job) == "T")
            os.kill(job, SIGCONT)
            return process.wait(PATIENCE)
        self.both_ways(scenario, 3)


class Trouble(BothWays):
    def on_a_small_disk(self, options, script, code, expected):
        before = ["unshare", "--mount", "--map-root-user"]
        if subprocess.run(["sh", "-c", shlex.join(before) + " mount -t tmpfs none tmp"],
                          cwd=self.home, stderr=subprocess.DEVNULL).returncode:
            self.skipTest("mounting a disk needs user namespaces")
        self.shell(f"mkdir disk; mount -t tmpfs -o {options} none disk; {script}", code, expected,
                   before)

    def test_a_small_home_keeps_room_for_the_checkpoint(self):
        self.on_a_small_disk("size=4m", "HOME=$PWD/disk $JOB 2>err | wc -l", """
for n in range(300000): print(f"step {n} loss {1 / (n + 1):.6f} lr 0.001")
open("disk/checkpoint", "wb").write(bytes(3000000)); print("saved")""", "300001\n")
        self.assertIn("could not be recorded", "".join(map(self.read, self.home.glob("*/err"))))

    def test_a_read_only_home(self):
        self.on_a_small_disk("ro", "HOME=$PWD/disk $JOB 2>err; echo $?", ROWS, ROWS_TEXT + "0\n")

    def test_a_pipe_into_tftail_loses_nothing_to_a_full_disk(self):
        for options in "size=1m", "ro":
            self.on_a_small_disk(options, """run=($JOB); reader=cat
[ "${run[1]}" = -S ] || reader="${run[0]} --raw"
set -o pipefail; seq 300000 | dd obs=4093 status=none | TMPDIR=$PWD/disk $reader >out
echo $?; seq 300000 | cmp - out""", "", "0\n")

    def test_nowhere_at_all_to_write(self):
        self.shell("HOME=/dev/null TMPDIR=/dev/null $JOB 2>err; echo $?", ROWS + "exit(3)",
                   ROWS_TEXT + "3\n")

    def test_helpers_are_killed_in_mid_flood(self):
        def scenario(run):
            process = self.begin(run + self.job("for n in range(300000): print(n)\nexit(3)"),
                                 stdout=subprocess.PIPE)
            first = process.stdout.read(100000)
            for pid in helpers(process.pid):
                os.kill(pid, SIGKILL)
            return zlib.crc32(first + process.stdout.read()), process.wait(PATIENCE)
        self.both_ways(scenario, (zlib.crc32("".join(f"{n}\n" for n in range(300000)).encode()), 3))

    def test_a_killed_witness_is_replaced(self):
        process = self.begin([TFTAIL, *self.job(COUNTER)])
        self.wait_for_file("trainer")
        first = set(helpers(process.pid, "tft-witness"))
        for pid in first:
            os.kill(pid, SIGKILL)
        wait_until(lambda: len(set(helpers(process.pid, "tft-witness")) - first) == 2)
        os.killpg(process.pid, SIGTERM)
        self.wait_for_text("trainer", "15")
        process.send_signal(FENCE)
        self.wait_for_text("trainer", str(int(FENCE)))
        self.assertEqual(self.read("trainer").split(), ["15", str(int(FENCE))])


class Watching(Case):
    """What tftail adds."""

    def script(self, line, code, status=0):
        job = shlex.join([TFTAIL, *self.job(code)])
        return self.run_program(["bash", "-c", line.replace("$JOB", job)], status)

    def test_the_summary_comes_last_on_standard_error_and_nothing_is_copied(self):
        self.script("$JOB >out 2>err", f"print('a,b'); sys.stderr.write({CRASH!r}); exit(1)", 1)
        self.assertEqual((self.read("out"), self.log()), ("a,b\n", b""))
        self.assertRegex(self.read("err"), rf"(?s)\A{CRASH[:20]}.*\n\nOutcome +failed.*{CAUSE}")
        self.assertEqual(self.json("--attach", status=1)["cause"]["headline"], CAUSE)

    def test_the_summary_names_and_counts_only_logs_with_text(self):
        summary = self.script("$JOB >out", "print('trained'); exit(3)", 3).stderr
        self.assertIn("(exit status 3, 1 line, 1 error)", summary)
        self.assertRegex(summary, r"Log +/\S*/out\n")

    def test_two_files_are_named_briefly_on_rows_and_both_in_the_summary(self):
        self.script("$JOB >out 2>err", "print('one'); print('two', file=sys.stderr)")
        self.assertRegex(self.read("err"), r"Log +/\S*/out\nLog +/\S*/err\n")
        self.assertRegex(self.tftail("--attach").stdout, r"\Aout: one\nerr: two\n")

    def test_a_good_status_says_nothing_of_the_steps_that_follow_it(self):
        self.script("$JOB >out 2>&1; printf 'step %d loss=0.5\\n' 1 2 3 >>out", "pass")
        self.assertEqual(self.json("out")["outcome"], "unknown")

    def test_the_summary_in_a_file_keeps_the_verdict_for_later(self):
        def gist(verdict):
            return (verdict["outcome"], verdict["cause"] and verdict["cause"]["headline"],
                    len(verdict["errors"]))

        caught = "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()"
        for code, wanted in (
                ("pass", ("ok", None, 0)), (caught, ("ok", None, 1)),
                (f"print({CRASH!r}); exit(1)", ("failed", CAUSE, 1)),
                ("exit('Error: no shard')", ("failed", "Error: no shard", 1)),
                ("raise OSError('CUDA out of memory')",
                 ("failed", "OSError: CUDA out of memory", 1)),
                ("exit(3)", ("failed", "The job exited with status 3", 1)),
                ("os.kill(os.getpid(), 9)",
                 ("failed", "The job was ended by signal 9 (SIGKILL)", 1))):
            self.script("(exec $JOB >out 2>&1); echo finished >>out", code)
            self.assertEqual(gist(self.json("out")), wanted)

    def test_only_the_jobs_part_of_a_file_is_read(self):
        self.write("out", CRASH)
        self.script("$JOB >>out 2>&1; echo later >>out", "print('mine')")
        self.assertNotIn("ValueError", self.read("out")[len(CRASH):])
        self.assertEqual(self.tftail("--attach", "--raw").stdout, "mine\n")
        self.assertRegex(self.tftail("--jobs").stdout, " 5 B ")
        self.tftail("--prune", "0")
        self.assertEqual(os.listdir(self.jobs), [])
        self.assertIn("mine", self.read("out"))

    def test_a_file_that_was_overwritten_is_not_taken_for_the_jobs(self):
        self.script("$JOB >out 2>&1", "print('fine ' * 100)")
        self.write("out", CRASH * 5)
        verdict = self.json("--attach")
        self.assertEqual((verdict["outcome"], verdict["errors"]), ("ok", []))
        self.assertIn("overwritten", verdict["alerts"][0]["text"])

    def test_a_pipe_and_discarded_output_are_recorded(self):
        self.script("$JOB | cat; $JOB >/dev/null 2>&1", "print('kept')")
        self.assertEqual((self.log(1), self.log(2)), (b"kept\n", b"kept\n"))

    def test_a_launcher_that_leaves_a_writer_behind_is_not_yet_ok(self):
        self.script("$JOB >out 2>&1", f"if not os.fork(): gate('go'); print({CRASH!r})")
        self.assertRegex(self.read("out"), "Outcome +running")
        self.assertIn("running", self.tftail("--jobs").stdout)
        self.write("go")
        self.assertIn(CAUSE, self.tftail("--attach").stdout)

    def test_pty_gives_a_terminal_and_the_jobs_own_bytes(self):
        job = self.job("print(os.isatty(1), os.isatty(2), end='\\r\\x1b[K')")
        self.assertEqual(self.tftail("--pty", *job).stdout, "True True\r\x1b[K")
        self.assertIn("False False", self.tftail("--print", *job).stdout)

    def test_a_mistake_in_the_settings_or_rules_is_told_once(self):
        for name, text in ("config.yaml", "bell: maybe"), ("rules/mine.yaml", "rules: ["):
            path = self.write(f".config/tftail/{name}", text)
            result = self.tftail("sh", "-c", "echo ran; exit 3", status=3)
            self.assertEqual(result.stdout, "ran\n")
            self.assertRegex(result.stderr, rf"\Atftail: [^\n]*{name}:[^\n]*\n\nOutcome +failed")
            (self.home / path).unlink()

    def test_one_mistake_costs_nothing_else(self):
        rules = self.write("mine.yaml", "rules: [{name: mine, means: error, match: out of jam}]")
        job = "sh", "-c", "echo We are out of jam; exit 3"
        for mistake in ("--baseline", "missing.log"), ("--encoding", "plaid"):
            result = self.tftail("--json", "--rules", rules, *mistake, *job, status=3)
            self.assertIn(mistake[1], result.stderr)
            self.assertIn('"errors": [{"headline": "We are out of jam"', result.stdout)
        job = "cat", self.write("good.log", "Reading the shards\nWarming the cache\n")
        result = self.tftail("--print", "--rules", "missing.yaml", "--baseline", "good.log", *job)
        self.assertIn("as in the baseline", result.stdout)

    def test_with_no_store_there_are_still_a_verdict_and_hooks(self):
        self.env["XDG_STATE_HOME"] = str(self.home / self.write("a-file"))
        self.write(".config/tftail/config.yaml", "on-end: [sh, -c, 'cat >new; mv new hooked']")
        result = self.tftail("--json", *self.job(f"print({CRASH!r}); exit(3)"), status=3)
        self.assertIn(CAUSE, result.stdout)
        self.assertRegex(result.stderr, r"\Atftail: [^\n]*XDG_STATE_HOME[^\n]*\n\Z")
        self.assertIn(CAUSE, self.wait_for_file("hooked"))
        wait_until(lambda: not os.listdir(self.env["TMPDIR"]))

    def test_with_the_recorder_killed_no_line_is_lost(self):
        process = self.start("--print", *self.job("print('early'); gate('go'); print('late')"))
        self.wait_for_text("out", "early")
        recorder = self.fact("recorder")
        os.kill(int(recorder), SIGKILL)
        wait_until(lambda: not state(recorder))
        self.write("go")
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertRegex(self.read("err"), r"\Alate\ntftail: the recorder was killed[^\n]*\n\Z")

    def test_secrets_stay_out_of_lists_and_hooks(self):
        self.write(".config/tftail/config.yaml", "on-end: [sh, -c, 'cat >new; mv new hooked']")
        job = self.job("raise ValueError('bad password=' + sys.argv[2])")
        self.tftail(*job, "--password", "hunter2", status=1)
        for text in self.wait_for_file("hooked"), self.tftail("--jobs").stdout:
            self.assertIn("[masked]", text)
            self.assertNotIn("hunter2", text)
