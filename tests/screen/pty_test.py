"""What the screen does to a real terminal, and outside it."""

import base64
import json
import os
import re
import shlex
import signal
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "process"))

from harness import BUILD, CAUSE, CRASH, TFTAIL, Case, wait_until  # noqa: E402

CONFIG = ".config/tftail/config.yaml"
ENTER_SCREEN, LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
COLOR = re.compile(rb"\x1b\[(?:[\d;]*;)?[34][0-8](?:;[\d;]*)?m")


class ScreenCase(Case):
    def open_crash(self, *words):
        screen = self.screen(*words, self.write("a.log", f"\x1b[32mstarting\x1b[0m\n{CRASH}"))
        self.wait_for_bytes(screen, b"train.py:7")
        return screen

    @staticmethod
    def wait_for_bytes(screen, data):
        wait_until(lambda: screen.text() is not None and data in screen.raw, lambda: screen.raw)

    def output_of(self, *words):
        screen = self.open_crash(*words)
        screen.press("q")
        self.assertEqual(screen.status(), 0)
        return screen.raw


class Restoring(ScreenCase):
    def check_restored(self, end):
        self.env["TERM"] = "xterm-256color"
        screen = self.open_crash()
        self.assertNotEqual(screen.modes(), screen.modes_before)
        end(screen)
        status = screen.status()
        self.assertEqual(screen.modes(), screen.modes_before)
        last = screen.raw.rsplit(ENTER_SCREEN, 1)[1]
        self.assertIn(LEAVE_SCREEN, last)
        self.assertRegex(last, rb"\x1b\[\?[\d;]*1000l")
        self.assertIn(b"\x1b[?2004l", screen.raw.rsplit(b"\x1b[?2004h", 1)[1])
        return status

    def test_after_q(self):
        self.assertEqual(self.check_restored(lambda screen: screen.press("q")), 0)

    def test_after_sigterm(self):
        self.assertNotEqual(self.check_restored(lambda screen: screen.process.terminate()), 0)

    def test_after_a_crash(self):
        self.assertNotEqual(
            self.check_restored(lambda screen: screen.process.send_signal(signal.SIGSEGV)), 0)

    def test_ctrl_z_gives_the_shell_its_terminal_and_the_job_runs_on(self):
        job = shlex.join(self.job("print('early'); gate('go'); print('late'); mark('done')"))
        screen = self.terminal("sh", "-mc", f'"$0" {job}; touch stopped; read _; fg', TFTAIL)
        screen.expect("early")
        screen.press("\x1a")
        self.wait_for_file("stopped")
        self.assertEqual(screen.modes(), screen.modes_before)
        self.write("go")
        self.wait_for_file("done")
        screen.press("\n")
        screen.expect("✔ ok")
        screen.press("q")
        self.assertEqual(screen.status(), 0)

    def test_ctrl_z_does_not_stop_a_pipes_writer(self):
        job = shlex.join(self.job("print('early'); gate('never')"))
        screen = self.terminal("sh", "-mc", f'{job} | "$0"', TFTAIL)
        screen.expect("early")
        screen.press("\x1a")
        screen.expect("Suspending would stop")

    def test_it_follows_the_size_down_to_one_cell_and_back(self):
        screen = self.open_crash()
        for rows, columns in (1, 1), (3, 7), (20, 60):
            seen = len(screen.raw)
            screen.resize(rows, columns)
            wait_until(lambda seen=seen: screen.text() is not None and len(screen.raw) > seen)
        screen.expect("╰" + "─" * 58 + "╯")


class Looks(ScreenCase):
    def test_colour_is_fitted_to_the_terminal(self):
        self.env["TERM"] = "xterm-256color"
        self.assertIn(b"\x1b[38;5;", self.output_of())
        self.env["TERM"] = "xterm"
        basic = self.output_of()
        self.assertIn(b"\x1b[31m", basic)
        self.assertNotIn(b"38;5;", basic)

    def test_no_color_and_the_mono_theme_use_none(self):
        self.env["TERM"] = "xterm-256color"
        self.assertRegex(self.output_of(), COLOR)
        self.assertNotRegex(self.output_of("--theme", "mono").split(LEAVE_SCREEN)[0], COLOR)
        self.env["NO_COLOR"] = "1"
        self.assertNotRegex(self.output_of(), COLOR)

    def test_ascii_keeps_to_ascii(self):
        self.assertTrue(self.output_of("--ascii").replace("é".encode(), b"").isascii())

    def test_an_unknown_terminal_and_an_unset_locale_still_work(self):
        self.env.update(TERM="no-such-terminal", LC_ALL="")
        self.assertIn("café".encode(), self.output_of())

    def test_the_c_locale_gets_ascii(self):
        self.env["LC_ALL"] = "C"
        self.assertTrue(self.output_of().isascii())

    def test_a_log_that_has_not_appeared_gets_no_verdict(self):
        screen = self.screen("--follow", "later.log")
        screen.expect("○ no log")
        self.write("later.log", CRASH)
        screen.expect("✖ failed")

    def test_the_users_theme_is_found_by_name(self):
        self.env["TERM"] = "xterm-256color"
        self.write(".config/tftail/themes/mine.yaml", "roles: { error: '#00ff00' }")
        self.write(CONFIG, "theme: mine")
        self.assertIn(b"\x1b[38;5;46m", self.output_of())

    def test_a_bad_theme_or_setting_is_one_line_and_starts_no_job(self):
        for name, text in ("t.yaml", "roles:\n  eror: red\n"), (CONFIG, "bell: no\nbel: no\n"):
            self.write(name, text)
            screen = self.screen("--theme", "t.yaml", "touch", "started")
            self.assertEqual(screen.status(), 2)
            self.assertRegex(screen.raw.decode(), rf"\Atftail: \S*{name}:2: [^\n]*\n\Z")
        self.assertFalse((self.home / "started").exists())


class Acting(ScreenCase):
    def test_the_editor_gets_the_line_and_a_path_that_no_shell_has_seen(self):
        name = self.write("-$(touch harm) x.py")
        self.write("edit", '#!/bin/sh\nread -r typed\nprintf "%s\\n" "$@" "$typed" >edited', 0o755)
        self.env.update(VISUAL="./edit --wait", EDITOR="false")
        screen = self.screen(self.write("a.log", CRASH.replace("train.py", name)))
        screen.expect(CAUSE)
        screen.press("v")
        wait_until(lambda: screen.text() and screen.modes() == screen.modes_before)
        screen.press("hello\n")
        self.wait_for_text("edited", "hello")
        option, line, path, _ = self.read("edited").splitlines()
        self.assertEqual((option, line, Path(path)), ("--wait", "+7", self.home / name))
        wait_until(lambda: screen.text() and screen.modes() != screen.modes_before)
        screen.press("q")
        self.assertEqual(screen.status(), 0)
        self.assertFalse((self.home / "harm").exists())

    def test_a_missing_file_or_editor_is_explained(self):
        self.env["EDITOR"] = "no-such-editor"
        screen = self.open_crash()
        screen.press("v")
        screen.expect("no such file here: train.py")
        self.write("train.py")
        screen.press("v")
        screen.expect("Cannot run no-such-editor")

    def test_copying_sends_the_traceback(self):
        screen = self.open_crash()
        screen.press("y")
        screen.expect("Sent 4 lines")
        sent = base64.b64decode(re.search(rb"\x1b\]52;c;([^\a]*)\a", screen.raw)[1], validate=True)
        self.assertEqual(sent.decode().strip(), CRASH[CRASH.index("Traceback"):].strip())

    def test_a_report_overwrites_nothing(self):
        self.write("tftail-report.md", "mine")
        screen = self.open_crash()
        screen.press("B")
        screen.expect("Saved tftail-report-2.md")
        self.assertIn(CAUSE, self.read("tftail-report-2.md"))
        self.assertEqual(self.read("tftail-report.md"), "mine")

    def test_an_arrow_that_term_does_not_describe_is_not_taken_for_letters(self):
        screen = self.open_crash()
        screen.press("\x1b[B\x1b[1;9Bq")
        self.assertEqual(screen.status(), 0)
        self.assertEqual(self.read("tftail-report.md"), "")

    def test_a_paste_is_never_a_command_but_can_be_typed_to_the_job(self):
        screen = self.screen("--leave", *self.job("exit(len(input('Name? ')))"))
        screen.expect("Name?")
        screen.press("\x1b[200~qi\x03\x03\x1b[201~")
        screen.expect("Pasted text")
        screen.press("i\x1b[200~q\x03\x03i\r\x1b[201~")
        self.assertEqual(screen.status(), 2)

    def test_a_click_reaches_the_screen(self):
        self.env["TERM"] = "xterm-256color"
        screen = self.open_crash()
        screen.press("\x1b[<0;5;4M\x1b[<0;5;4m")
        self.wait_for_bytes(screen, b"Esc")


class Hooks(ScreenCase):
    def configure(self, more=""):
        self.write("keep", '#!/bin/sh\ncat >"$1.new" && cat "$1.new" >>"$1"', 0o755)
        self.write(CONFIG, f"on-end: [./keep, end.json]\non-alert: [./keep, alert.json]\n{more}")

    def verdicts(self, name):
        self.wait_for_text(name, "\n")
        return [json.loads(line) for line in self.read(name).splitlines()]

    def test_an_alert_and_the_end_each_ring_and_run_their_command_once(self):
        self.configure("bell: true")
        screen = self.screen(*self.job(
            "print('loss=0.5\\nloss=nan'); gate('go'); print('loss=nan'); raise OSError('$(x)')"))
        self.assertEqual(self.verdicts("alert.json")[0]["outcome"], "running")
        self.write("go")
        self.assertEqual(self.verdicts("end.json")[0]["cause"]["headline"], "OSError: $(x)")
        screen.press("q")
        self.assertEqual(screen.status(), 1)
        self.assertEqual([len(self.verdicts(name)) for name in ("alert.json", "end.json")], [1, 1])
        self.assertEqual(screen.raw.count(b"\a"), 2)

    def test_they_run_without_the_screen_too(self):
        self.configure()
        self.tftail("sh", "-c", "exit 3", status=3)
        self.assertEqual(self.verdicts("end.json")[0]["exit"]["code"], 3)

    def test_an_old_log_fires_nothing(self):
        self.write(CONFIG, "bell: true")
        self.assertNotIn(b"\a", self.output_of())

    def test_a_command_that_cannot_run_is_reported(self):
        self.write(CONFIG, "on-end: no-such-program")
        self.screen("true").expect("on-end: cannot run no-such-program")


class LiveGpus(ScreenCase):
    def setUp(self):
        super().setUp()
        paths = [str(BUILD / "tests/screen"), *filter(None, [self.env.get("LD_LIBRARY_PATH")])]
        self.env.update(LD_LIBRARY_PATH=os.pathsep.join(paths), FAKE_NVML_PID_FILE="pid",
                        FAKE_NVML_HANG_FILE="hang")

    def test_the_jobs_gpu_is_marked_and_kept_with_the_job_alone(self):
        screen = self.screen("--leave", *self.job("gate('go')"))
        screen.expect("●0  Acme G1")
        for reading in "87%", "12.0/40.0 GiB", "66°C", "251 W", "n/a":
            screen.expect(reading)
        self.write("go")
        self.assertEqual(screen.status(), 0)
        self.assertIn("Acme G1", [gpu["name"] for gpu in self.json("--attach")["gpus"]])
        self.assertNotIn(b"Acme", self.output_of())

    def test_a_job_has_only_the_gpus_that_it_can_see(self):
        self.env.update(FAKE_NVML_HOST="four", FAKE_NVML_BUSY="GPU-1b")
        screen = self.screen("--leave", "env", "CUDA_VISIBLE_DEVICES=2", *self.job(
            "print('Using gpu device 0: Acme G1'); gate('go')"))
        screen.expect("●2  Acme G1")
        self.write("go")
        self.assertEqual(screen.status(), 0)
        self.assertEqual([gpu["uuid"] for gpu in self.json("--attach")["gpus"]], ["GPU-1b"])

    def test_a_driver_that_hangs_gives_unknown_readings_and_holds_nothing_up(self):
        screen = self.screen("--leave", *self.job("gate('go'); exit(4)"))
        screen.expect("87%")
        self.write("hang")
        screen.expect_no("87%")
        screen.press("h")
        screen.expect("Next error")
        self.write("go")
        self.assertEqual(screen.status(), 4)

    def test_a_driver_that_never_starts_is_not_mentioned(self):
        self.write("hang")
        screen = self.screen("--leave", "echo", "trained")
        self.assertEqual(screen.status(), 0)
        self.assertNotIn(b"GPU", screen.raw)
