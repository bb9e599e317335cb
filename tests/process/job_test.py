"""Recording a job without the screen: its bytes, its status, and what it inherits."""

import os
import resource
import select
import shlex
import signal
import subprocess

from harness import BUILD, CAUSE, CRASH, PATIENCE, TFTAIL, Case, wait_until


class Recording(Case):
    def test_200_short_jobs_record_every_byte_and_return_their_status(self):
        for number in range(1, 201):
            data = os.urandom(number * 97).hex(" ").encode()[:number * 150] + b"\r\n\0\xff\nend"
            self.write("data", data)
            self.tftail("--json", "sh", "-c", f"cat data; exit {number}", status=number)
            self.assertEqual(self.log(number), data)

    def test_a_flood_is_recorded_whole(self):
        self.tftail("--summary", *self.job("for n in range(300000): print('line', n)"))
        self.assertEqual(self.log(), "".join(f"line {n}\n" for n in range(300000)).encode())

    def test_a_signal_gives_128_plus_its_number(self):
        verdict = self.json("sh", "-c", "echo last; kill -KILL $$", status=137)
        self.assertEqual(verdict["exit"], {"code": None, "signal": 9})
        self.assertEqual((verdict["outcome"], self.log()), ("failed", b"last\n"))

    def test_a_programs_own_status_of_0_means_that_it_caught_its_error(self):
        job = self.job("import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()")
        self.assertEqual(self.json(*job)["outcome"], "ok")

    def test_a_scripts_status_of_0_does_not_hide_a_death(self):
        for code, then in ("1 / 0", "| tee log"), ("os.kill(os.getpid(), 9)", "; echo finished"):
            script = self.write("go.sh", f"{shlex.join(self.job(code))} {then}")
            verdict = self.json("bash", script)
            self.assertEqual((verdict["outcome"], verdict["exit"]["code"]), ("failed", 0))
            self.assertIn("exited with status 0", str(verdict["why"]))

    def test_commands_that_cannot_run_leave_no_job(self):
        self.write("plain.sh", "#!/bin/sh\n")
        self.write("orphan.sh", "#!/no/such/shell\n", 0o755)
        self.refuses(["no-such-command"], "no-such-command: command not found", status=127)
        self.refuses(["sh ./plain.sh --lr 0.1"], "leave out the quotes", status=127)
        self.refuses(["--log", "x.log", "./plain.sh"], "Permission denied", status=126)
        self.refuses(["./orphan.sh"], "interpreter", status=127)
        self.refuses(["orphan.sh"], "./orphan.sh", status=127)
        self.assertEqual(list(self.jobs.iterdir()), [])
        self.assertFalse((self.home / "x.log").exists())

    def test_log_names_the_file_and_never_overwrites(self):
        self.assertIn("mine.log", self.tftail("--log", "mine.log", "echo", "first").stdout)
        self.refuses(["--log", "mine.log", "touch", "ran"], "mine.log exists")
        self.assertEqual(self.read("mine.log"), "first\n")
        self.assertFalse((self.home / "ran").exists())

    def test_a_job_that_removes_its_log_still_gives_its_status(self):
        for _ in range(10):
            self.tftail("--log", "mine.log", "sh", "-c", "rm mine.log; exit 3", status=3)

    def test_lines_survive_a_job_that_clears_the_folder_of_its_log(self):
        (self.home / "run").mkdir()
        viewer = self.start("--log", "run/full.log", *self.job("""import shutil
print("early", flush=True); shutil.rmtree("run"); os.mkdir("run"); gate("go")
print("late", os.listdir("run"))"""))
        wait_until((self.jobs / "1/log").exists)
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 0)
        for text in self.read("out"), self.read("run/full.log"), self.tftail("--attach").stdout:
            self.assertRegex(text, r"\Aearly\nlate \[\]\n")
        self.assertEqual(self.read("err"), "")

    def test_a_log_is_found_again_when_its_folder_is_renamed(self):
        (self.home / "run").mkdir()
        self.tftail("--log", "run/full.log", "sh", "-c", "echo early; mv run old; echo late")
        self.assertEqual(self.tftail("--attach", "--raw").stdout, "early\nlate\n")

    def test_another_file_that_takes_the_logs_name_is_not_the_jobs_output(self):
        viewer = self.start("--log", "mine.log", *self.job(f"""
print("early"); gate("go")
mark("mine.log", {CRASH!r})
print("late")"""))
        self.wait_for_text("out", "early")
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 0)
        self.assertRegex(self.read("out"), r"\Aearly\nlate\n\nOutcome")

    def test_log_records_a_pipe(self):
        verdict = self.json("--log", "mine.log", input=CRASH.encode())
        self.assertEqual((verdict["cause"]["headline"], verdict["exit"]), (CAUSE, None))
        self.assertEqual(self.read("mine.log"), CRASH)

    def test_a_child_left_behind_lives_and_is_recorded(self):
        job = self.job("if not os.fork(): gate('go'); print('late')")
        self.assertEqual(self.json(*job)["outcome"], "running")
        self.assertIn("Removed 0 jobs", self.tftail("--prune", "0").stdout)
        self.write("go")
        wait_until(lambda: self.log() == b"late\n", self.log)
        self.assertEqual(self.json("--attach", "--follow")["outcome"], "ok")

    def test_a_job_that_closes_its_output_can_still_use_its_terminal(self):
        self.tftail("--pty", "sh", "-c", "exec <&- >&- 2>&-; sleep 0.2; echo here >/dev/tty")
        self.assertEqual(self.log(), b"here\n")


class Inheritance(Case):
    def test_the_job_inherits_what_it_would_have_without_tftail(self):
        job = self.job("""
fds = [fd for fd in range(3, 200) if os.path.exists(f"/dev/fd/{fd}")]
ignored = [n for n in range(1, 32) if signal.getsignal(n) == signal.SIG_IGN]
import resource
mark("seen", (sorted(os.environ.items()), fds, ignored, signal.pthread_sigmask(0, []),
              os.umask(0), os.getcwd(), resource.getrlimit(resource.RLIMIT_NOFILE)))
""")

        def prepare():
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])
            os.umask(0o027)

        with open(os.devnull) as extra:
            self.run_program(job, preexec_fn=prepare, pass_fds=[extra.fileno()])
            direct = self.read("seen")
            self.tftail(*job, preexec_fn=prepare, pass_fds=[extra.fileno()])
        self.assertEqual(self.read("seen"), direct)

    def test_a_broken_pipe_still_kills_inside_the_job(self):
        self.tftail("sh", "-c", "kill -PIPE $$", status=-signal.SIGPIPE)

    def test_arguments_are_never_touched(self):
        words = ["--json", "--", "-h", "", "a b", "$(touch ran)", "--log=x"]
        self.tftail("printf", "%s|", *words)
        self.assertEqual(self.log().decode(), "|".join(words) + "|")

    def test_standard_input_reaches_the_job(self):
        data = os.urandom(300000)
        self.tftail("sh", "-c", "cat >copy", input=data)
        self.assertEqual((self.home / "copy").read_bytes(), data)


class Printing(Case):
    MODE = ["--print"]

    def start(self, *words, **more):
        return super().start(*self.MODE, *words, **more)

    def start_unread(self, code=""):
        """Starts a job that prints more than a pipe holds, and waits until the pipe is full."""
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        viewer = self.start("--raw", *self.job("for n in range(100000): print('line', n)" + code),
                            stdout=writer)
        wait_until(lambda: not select.select([], [writer], [], 0)[1])
        return viewer

    def test_text_streams_and_the_summary_comes_last(self):
        viewer = self.start(*self.job(f"print('early'); gate('go'); print({CRASH!r}); exit(3)"))
        self.wait_for_text("out", "early")
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 3)
        self.assertRegex(self.read("out"), rf"(?s)early.*{CAUSE}.*\n\n.*failed.*{CAUSE}.*/1/log\n$")

    def test_signals_are_passed_on(self):
        viewer = self.start(*self.job("""
for name in "SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2":
    signal.signal(getattr(signal, name), lambda *_, name=name: mark(name))
mark("ready"); gate("go"); exit(5)"""))
        self.wait_for_file("ready")
        for name in "SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2":
            viewer.send_signal(getattr(signal, name))
            self.wait_for_file(name)
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 5)

    def test_usr1_spares_the_workers(self):
        viewer = self.start(*self.job("""
if not os.fork():
    gate("go"); os._exit(7)
signal.signal(signal.SIGUSR1, lambda *_: mark("got"))
mark("ready"); exit(os.wait()[1] >> 8)"""))
        self.wait_for_file("ready")
        viewer.send_signal(signal.SIGUSR1)
        self.wait_for_file("got")
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 7)

    def test_an_unread_output_neither_holds_the_job_up_nor_blocks_signals(self):
        viewer = self.start("--raw", *self.job("""
for n in range(100000): print("line", n)
mark("printed"); gate("never")"""), stdout=subprocess.PIPE)
        self.wait_for_file("printed")
        viewer.terminate()
        self.assertEqual(self.fact("signal"), "15")
        viewer.stdout.close()
        self.assertEqual(viewer.wait(PATIENCE), 143)

    def test_every_signal_is_passed_on_while_the_output_is_stuck(self):
        viewer = self.start_unread("""
for name in "SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2":
    signal.signal(getattr(signal, name), lambda *_, name=name: mark(name))
mark("ready"); gate("never")""")
        self.wait_for_file("ready")
        for name in "SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2":
            viewer.send_signal(getattr(signal, name))
            self.wait_for_file(name)

    def test_a_signal_ends_the_viewer_once_the_job_is_over(self):
        viewer = self.start_unread()
        self.assertEqual(self.fact("exit"), "0")
        viewer.terminate()
        self.assertEqual(viewer.wait(PATIENCE), -signal.SIGTERM)

    def test_a_signal_ends_the_viewer_though_a_child_outlives_the_job(self):
        viewer = self.start_unread("""
signal.signal(signal.SIGHUP, signal.SIG_IGN)
if not os.fork(): gate("never")""")
        self.assertEqual(self.fact("exit"), "0")
        viewer.send_signal(signal.SIGINT)
        self.assertEqual(viewer.wait(PATIENCE), -signal.SIGINT)

    def test_a_closed_output_does_not_hurt_the_job(self):
        viewer = self.start(*self.job("print('one'); gate('go'); print('two'); exit(4)"),
                            stdout=subprocess.PIPE)
        viewer.stdout.close()
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 4)
        self.assertEqual((self.log(), self.read("err")), (b"one\ntwo\n", ""))

    def test_no_standard_descriptors_at_all(self):
        self.run_program(["sh", "-c", '"$0" sh -c "echo kept; exit 6" <&- >&- 2>&-', TFTAIL], 6)
        self.assertEqual(self.log(), b"kept\n")

    def test_the_recorder_ignores_a_schedulers_signals(self):
        viewer = self.start(*self.job("gate('go'); print('done')"))
        self.wait_for_file("pid")
        for number in signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGUSR1, signal.SIGTSTP:
            os.kill(int(self.fact("recorder")), number)
        self.write("go")
        self.assertEqual((viewer.wait(PATIENCE), self.log()), (0, b"done\n"))


class PrintingFromATerminal(Printing):
    MODE = ["--print", "--pty"]


class TroubledDisk(Case):
    FLOOD = "for n in range(1100): print(f'{n:04}', 'x' * 65530)\n"  # more than is held in memory

    def start_troubled(self, trouble, code):
        self.write(trouble)
        self.env["LD_PRELOAD"] = str(BUILD / "tests/process/troubled_disk.so")
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        viewer = self.start("--summary", "--log", "troubled.log", *self.job(code))
        del self.env["LD_PRELOAD"]
        return viewer

    def check_gap(self, trouble):
        viewer = self.start_troubled(trouble, self.FLOOD + "print('last', flush=True)\n"
                                     "mark('printed'); gate('go')")
        self.wait_for_file("printed")
        (self.home / trouble).unlink()
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 0)
        offset, lost, line, reason = self.fact("gap").split()
        log = (self.home / "troubled.log").read_bytes()
        self.assertEqual((len(log) + int(lost), reason), (1100 * 65536 + len("last\n"), trouble))
        self.assertEqual(log.count(b"\n", 0, int(offset)), int(line))
        self.assertTrue(log.endswith(b"\nlast\n"))
        self.assertIn(f"could not be recorded as the disk was {trouble}", self.read("out"))

    def test_a_stalled_disk_makes_a_gap_and_does_not_block_the_job(self):
        self.check_gap("stalled")

    def test_a_full_disk_makes_a_gap_and_does_not_block_the_job(self):
        self.check_gap("full")

    def test_a_disk_that_is_full_for_a_while_loses_nothing(self):
        viewer = self.start_troubled(
            "full", "print('held', flush=True); mark('printed'); gate('go')")
        self.wait_for_file("printed")
        (self.home / "full").unlink()
        self.wait_for_text("troubled.log", "held\n")
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 0)
        self.assertNotIn("disk", self.read("out"))

    def test_the_last_bytes_are_kept_when_the_disk_stays_full(self):
        verdict = self.json(
            *self.job(f"for n in range(99999): print('line', n)\nprint({CRASH!r}); exit(1)"),
            status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000)))
        self.assertEqual(verdict["cause"]["headline"], CAUSE)
        self.assertEqual([alert["kind"] for alert in verdict["alerts"]], ["gap"])
        later = self.json("--attach", status=1)
        self.assertEqual((later["cause"], later["alerts"]), (verdict["cause"], verdict["alerts"]))
