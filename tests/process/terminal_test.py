"""Jobs and logs on the screen, on a real pseudo-terminal."""

import os
import shlex
import signal
import termios

from harness import CAUSE, CRASH, HEALTHY, PATIENCE, TFTAIL, Case, state, wait_until

OUTLIVING = "print('early'); gate('go')\nfor n in range(20000): print(n)\nexit(3)"
WAITING = "seems to be waiting"
TYPING = "Typing to the job"


class Outliving(Case):
    def check_job_outlives(self, harm):
        screen = self.screen(*self.job(OUTLIVING))
        screen.expect("early")
        harm(screen)
        self.write("go")
        self.assertEqual(self.fact("exit"), "3")
        self.assertEqual(self.log().decode().split(), ["early", *map(str, range(20000))])
        return screen

    def test_a_killed_viewer(self):
        self.check_job_outlives(lambda screen: os.killpg(screen.process.pid, signal.SIGKILL))

    def test_a_crashed_viewer(self):
        self.check_job_outlives(lambda screen: screen.process.send_signal(signal.SIGABRT))

    def test_a_stopped_viewer(self):
        self.check_job_outlives(lambda screen: screen.process.send_signal(signal.SIGSTOP))

    def test_a_dropped_connection(self):
        self.assertNotEqual(self.check_job_outlives(lambda screen: screen.hang_up()).status(), 0)

    def test_q_asks_and_can_stay_or_leave_it_running(self):
        def leave(screen):
            screen.press("q")
            screen.expect("Leave it running")
            screen.press("s")
            screen.expect_no("Leave it running")
            screen.press("ql")
            self.assertEqual(screen.status(), 0)
            screen.expect("tftail --attach 1")
            self.assertEqual(screen.modes(), screen.modes_before)
        self.check_job_outlives(leave)

    def test_a_pipes_writer_outlives_the_screen(self):
        job = shlex.join(self.job(OUTLIVING))
        screen = self.terminal("sh", "-c", f'{job} | {{ "$0"; touch left; }}', TFTAIL)
        screen.expect("early")
        screen.press("q")
        self.wait_for_file("left")
        self.write("go")
        self.fact("ended")
        self.assertIn("19999", self.tftail("--attach").stdout)

    def test_a_pipe_seen_to_its_end_leaves_nothing(self):
        screen = self.terminal("sh", "-c", 'gzip <"$1" | "$0"', TFTAIL, self.write("a.log", CRASH))
        screen.expect(CAUSE)
        wait_until(lambda: not os.listdir(self.jobs))
        screen.press("q")
        self.assertEqual(screen.status(), 0)


class Ending(Case):
    def test_the_screen_stays_and_leaves_the_summary_and_the_status(self):
        screen = self.screen(*self.job(f"print({CRASH!r}); exit(3)"))
        screen.expect("failed")
        screen.expect(CAUSE)
        screen.press("q")
        self.assertEqual(screen.status(), 3)
        screen.expect("jobs/1/log")

    def test_leave_closes_the_screen_when_the_job_ends(self):
        self.assertEqual(self.screen("--leave", "sh", "-c", "exit 7").status(), 7)

    def test_q_can_interrupt(self):
        screen = self.screen(*self.job("print('early'); gate('never')"))
        screen.expect("early")
        screen.press("qi")
        self.assertEqual(screen.status(), 130)
        self.assertIn(b"KeyboardInterrupt", self.log())

    def test_ctrl_c_asks_once_then_interrupts_the_group_then_offers_more(self):
        screen = self.screen("--leave", *self.job("""
who = "parent" if os.fork() else "child"
for name in "SIGINT", "SIGTERM":
    signal.signal(getattr(signal, name), lambda *_, name=name: mark(f"{who}-{name}"))
print(who, "ready"); gate("never")"""))
        screen.expect("parent ready")
        screen.expect("child ready")
        screen.press("\x03")
        screen.expect("Interrupt the job?")
        self.assertEqual(list(self.home.glob("*-SIGINT")), [])
        screen.press("\x03")
        self.wait_for_file("parent-SIGINT")
        self.wait_for_file("child-SIGINT")
        screen.press("\x03T")
        self.wait_for_file("parent-SIGTERM")
        self.assertFalse((self.home / "child-SIGTERM").exists())
        screen.press("\x03T")
        self.wait_for_file("child-SIGTERM")
        screen.press("\x03K")
        self.assertEqual(screen.status(), 137)

    def test_sigterm_reaches_the_workers_once_the_job_has_saved(self):
        screen = self.screen("--leave", *self.job("""
signal.signal(signal.SIGINT, signal.SIG_IGN)
if not (worker := os.fork()):
    print("ready"); gate("never")
signal.signal(signal.SIGTERM, lambda *_: exit(mark("saved", os.waitpid(worker, os.WNOHANG))))
mark("worker", worker); gate("never")"""))
        screen.expect("ready")
        worker = self.wait_for_file("worker")
        screen.press("\x03\x03\x03T")
        self.assertEqual((screen.status(), self.read("saved")), (0, "(0, 0)"))
        wait_until(lambda: state(worker) in "Z")

    def test_a_job_that_has_no_terminal_can_be_interrupted_too(self):
        process = self.start(*self.job("print('early'); gate('never')"))
        self.wait_for_text("out", "early")
        screen = self.screen("--attach")
        screen.expect("early")
        screen.press("qi")
        self.assertEqual((screen.status(), process.wait(PATIENCE)), (130, -signal.SIGINT))

    def test_a_mistake_is_reported_before_the_job_starts(self):
        screen = self.screen("--rules", self.write("bad.yaml", "rules: ["), "touch", "ran")
        self.assertEqual(screen.status(), 2)
        screen.expect("bad.yaml:")
        self.assertFalse((self.home / "ran").exists() or self.jobs.exists())

    def test_a_stopped_job_is_shown_and_can_be_interrupted(self):
        screen = self.screen(*self.job("os.kill(os.getpid(), signal.SIGSTOP); gate('never')"))
        screen.expect("stopped")
        screen.press("qi")
        self.assertEqual(screen.status(), 130)


class Typing(Case):
    def answer(self, screen, prompt, keys):
        screen.expect(prompt)
        screen.expect(WAITING)
        screen.press("i")
        screen.expect(TYPING)
        screen.press(keys)

    def test_input(self):
        screen = self.screen(*self.job("print('Hello,', input('Your name? '))"))
        self.answer(screen, "Your name?", "Zoë\r")
        screen.expect("Hello, Zoë")

    def test_getpass_stays_out_of_the_log(self):
        screen = self.screen(*self.job("import getpass; print(len(getpass.getpass()), 'letters')"))
        self.answer(screen, "Password:", "hunter2\r")
        screen.expect("7 letters")
        self.assertNotIn(b"hunter2", self.log() + screen.raw)

    def test_breakpoint(self):
        screen = self.screen(*self.job("x = 6\nbreakpoint()\nprint('went on')"))
        self.answer(screen, "(Pdb)", "p x * 707\r")
        screen.expect("4242")
        screen.press("c\r")
        screen.expect("went on")

    def test_two_viewers(self):
        first = self.screen(*self.job("print('Hello,', input('Your name? ')); exit(4)"))
        first.expect("Your name?")
        second = self.screen("--attach", "--leave")
        self.answer(second, "Your name?", "both\r")
        first.expect("Hello, both")
        self.assertEqual(second.status(), 4)

    def test_the_job_sees_the_window_change(self):
        screen = self.screen(*self.job("""
def tell(*_): os.write(1, b"columns: %d\\n" % os.get_terminal_size().columns)
signal.signal(signal.SIGWINCH, tell); tell(); gate("never")"""), columns=100)
        wait_until(lambda: self.fact("pid") and b"columns" in self.log())
        before = int(self.log().split()[-1])
        screen.resize(30, 150)
        wait_until(lambda: screen.text() and int(self.log().split()[-1]) > max(before, 100))

    def test_a_row_as_wide_as_the_jobs_first_window_shows_whole(self):
        screen = self.screen(*self.job("""columns = os.get_terminal_size().columns
print("line\\n" * 12000 + "END".rjust(columns, "="))"""), columns=100)
        screen.expect("=" * 80 + "END")

    def test_without_the_screen_prompts_show_and_lines_reach_the_job(self):
        job = self.job("import getpass; print(input('Name? '), len(getpass.getpass()))")
        terminal = self.terminal("sh", "-c", '"$0" "$@" >out', TFTAIL, "--pty", *job)
        terminal.expect("Name?")
        terminal.press("Ada\n")
        wait_until(lambda: not terminal.modes()[3] & termios.ECHO)
        terminal.expect("Password:")
        terminal.press("hunter2\n")
        self.assertEqual(terminal.status(), 0)
        self.assertIn("Ada 7", self.read("out"))
        self.assertNotIn(b"hunter2", terminal.raw)
        self.assertEqual(terminal.modes(), terminal.modes_before)


class Logs(Case):
    def test_truncation_takes_stale_text_and_its_verdict_off_the_screen(self):
        screen = self.screen(self.write("a.log", CRASH))
        screen.expect(CAUSE)
        self.write("a.log", "a fresh start\n")
        screen.expect("a fresh start")
        screen.expect_no(CAUSE)
        screen.expect_no("failed")

    def test_a_new_run_does_not_inherit_the_failure_of_a_log_moved_aside(self):
        screen = self.screen(self.write("a.log", CRASH))
        screen.expect("failed")
        (self.home / "a.log").rename(self.home / "a.log.old")
        self.write("a.log", "a fresh start\n")
        screen.expect("a fresh start")
        screen.expect_no(CAUSE)

    def test_rotation_keeps_a_healthy_runs_lines(self):
        screen = self.screen(self.write("a.log", HEALTHY))
        screen.expect("3 lines")
        (self.home / "a.log").rename(self.home / "a.log.1")
        self.write("a.log", "and more\n")
        screen.expect("4 lines")
        screen.expect("Loading the data")

    def test_a_growing_file_is_running(self):
        screen = self.screen(self.write("a.log", HEALTHY))
        screen.expect("no errors")
        self.append("a.log", "and more\n")
        screen.expect("running")

    def test_keys_typed_ahead_of_a_search_find_its_matches(self):
        screen = self.screen(self.write("a.log", "one apple\ntwo pears\nthree apples\nan apple\n"))
        screen.expect("three apples")
        screen.press("g/apple\rn")
        screen.expect("match 2 of 3")

    def test_a_big_log_ends_up_fully_indexed(self):
        screen = self.screen(self.write("a.log", "step 1 loss=0.5\n" * 500000 + CRASH))
        screen.expect(CAUSE)
        screen.expect("500,007 lines")

    def test_an_archive_lists_opens_and_comes_back(self):
        self.write("runs/bad.log", CRASH)
        self.write("runs/good.log", HEALTHY)
        self.write("runs/nan.log", HEALTHY + "step 3 loss=nan\n")
        screen = self.screen("runs")
        screen.expect(CAUSE)
        screen.expect(self.json("runs/nan.log")["alerts"][0]["text"][:20])
        screen.expect("0.25")
        screen.press("\r")
        screen.expect("Loading the")
        screen.press("q")
        screen.expect_no("Loading the")
        screen.expect("good.log")

    def test_escapes_do_not_reach_the_terminal(self):
        name = self.write("a\x1b]0;name\x07.log", "x\x1b]52;c;Y2xpcA==\x07\x1b[6ny\x1bP1$r\x1b\\\n")
        screen = self.screen(name)
        screen.expect("xy")
        screen.press("q")
        self.assertEqual(screen.status(), 0)
        for sequence in b"\x1b]", b"\x1b[6n", b"\x1bP", b"\x07":
            self.assertNotIn(sequence, screen.raw)

    def test_advice_is_wrapped_between_words_at_a_terminal_only(self):
        rules = self.write("mine.yaml", """rules:
  - { name: mine, means: error, in: traceback, match: batch is empty, advice:
      'Fill the batch up first, and then run it all again: /a/path/that/is/never/broken' }""")
        words = "--rules", rules, "--summary", self.write("a.log", CRASH)
        terminal = self.screen(*words, columns=33)
        self.assertEqual(terminal.status(), 0)
        self.assertIn(b"Fill the batch up first,\r\n"
                      b"         and then run it all\r\n"
                      b"         again:\r\n"
                      b"         /a/path/that/is/never/broken\r\n", terminal.raw)
        self.assertIn(CAUSE.encode(), terminal.raw)
        self.assertIn("first, and then run it all again: /a", self.tftail(*words).stdout)

    def test_a_dumb_terminal_gets_text(self):
        self.env["TERM"] = "dumb"
        screen = self.screen(self.write("a.log", CRASH))
        self.assertEqual(screen.status(), 0)
        self.assertIn(CAUSE.encode(), screen.raw)
        self.assertNotIn(b"\x1b", screen.raw)
