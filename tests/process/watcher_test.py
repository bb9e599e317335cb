"""A job's watcher: hooks, alerts and the verdict, with any number of viewers or none."""

import json
import os
import signal

from harness import CAUSE, CRASH, Case, state, status_of, wait_until

CONFIG = ".config/tftail/config.yaml"
NAN_THEN_CRASH = f"""print("step 1 loss=0.5"); gate("nan")
print("step 2 loss=nan"); gate("go"); print({CRASH!r}); exit(3)"""


class Watched(Case):
    def setUp(self):
        super().setUp()
        self.write("keep", '#!/bin/sh\ncat >"$1.$$" && cat "$1.$$" >>"$1"', 0o755)
        self.configure()

    def configure(self, more=""):
        self.write(CONFIG, f"on-end: [./keep, ends]\non-alert: [./keep, alerts]\n{more}")

    def calls(self, name):
        self.wait_for_text(name, "\n")
        return [json.loads(line) for line in self.read(name).splitlines()]

    def watchers(self):
        def is_ours(pid):
            try:
                return os.readlink(f"/proc/{pid}/cwd") == str(self.home)
            except OSError:
                return False
        return [int(pid) for pid in os.listdir("/proc")
                if status_of(pid)[:1] == ["tft-watcher"] and is_ours(pid)]

    def listed(self):
        return [json.loads(row) for row in self.tftail("--jobs", "--json").stdout.splitlines()]

    def leave_running(self, code, *words):
        screen = self.screen(*words, *self.job(code))
        screen.expect("step 1")
        screen.press("ql")
        self.assertEqual(screen.status(), 0)

    def check_one_call_each(self):
        self.write("go")
        self.assertEqual(self.calls("ends")[0]["cause"]["headline"], CAUSE)
        self.json("--attach", status=3)
        wait_until(lambda: not self.watchers())
        self.assertEqual([len(self.calls(name)) for name in ("alerts", "ends")], [1, 1])


class Hooks(Watched):
    def go_nan(self):
        self.write("nan")
        self.assertEqual(self.calls("alerts")[0]["alerts"][0]["kind"], "nan")

    def kill_watcher(self):
        pid, = wait_until(self.watchers)
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: state(pid) in "Z")

    def test_with_no_viewer(self):
        self.leave_running(NAN_THEN_CRASH)
        self.go_nan()
        self.check_one_call_each()

    def test_with_two_viewers(self):
        first = self.screen(*self.job(NAN_THEN_CRASH))
        first.expect("step 1")
        self.screen("--attach").expect("step 1")
        self.go_nan()
        self.check_one_call_each()

    def test_away_from_a_terminal_with_a_viewer_attached(self):
        self.start("--print", *self.job(NAN_THEN_CRASH))
        self.wait_for_text("out", "step 1")
        self.screen("--attach").expect("step 1")
        self.go_nan()
        self.check_one_call_each()

    def test_the_next_viewer_replaces_a_killed_watcher(self):
        self.leave_running(NAN_THEN_CRASH)
        self.go_nan()
        self.kill_watcher()
        self.assertEqual(self.json("--attach")["outcome"], "running")
        self.check_one_call_each()

    def test_an_end_that_nobody_watched_is_told_late(self):
        self.leave_running(NAN_THEN_CRASH)
        self.go_nan()
        self.kill_watcher()
        self.write("go")
        self.assertEqual(self.fact("exit"), "3")
        self.json("--attach", status=3)
        self.check_one_call_each()

    def test_a_launchers_children_are_watched_to_their_end(self):
        self.tftail("--summary", *self.job("if not os.fork(): gate('go'); print('late')"))
        self.assertEqual(self.calls("alerts")[0]["alerts"][0]["kind"], "lingering")
        self.write("go")
        self.assertEqual([(call["outcome"], call["lines"]) for call in self.calls("ends")],
                         [("ok", 1)])

    def test_they_are_told_which_job_it_is(self):
        self.write(CONFIG, "on-end: [sh, -c, 'cat >job; env | grep ^TFTAIL_ >new; mv new told']")
        self.tftail("--name", "big run", "sh", "-c", "exit 3", status=3)
        told = dict(line.split("=", 1) for line in self.wait_for_file("told").splitlines())
        job = {"number": 1, "name": "big run", "command": "sh -c 'exit 3'",
               "host": os.uname().nodename, "directory": str(self.home),
               "folder": str(self.jobs / "1")}
        self.assertEqual(json.loads(self.read("job"))["job"], job)
        self.assertEqual(told, {"TFTAIL_OUTCOME": "failed", **{
            f"TFTAIL_{key.upper()}": str(value) for key, value in job.items()}})

    def test_the_verdict_is_kept_where_tmpdir_says(self):
        self.write(CONFIG, "on-end: [sh, -c, 'readlink /proc/self/fd/0 >new; mv new told']")
        self.tftail("true")
        self.assertEqual(os.path.dirname(self.wait_for_file("told")), self.env["TMPDIR"])
        self.assertEqual(os.listdir(self.env["TMPDIR"]), [])

    def test_metrics_beside_the_log_are_watched_too(self):
        self.leave_running("print('step 1'); gate('go')", "--metrics", "h.csv")
        self.write("h.csv", "epoch,loss\n0,1\n1,nan\n")
        self.assertEqual(self.calls("alerts")[0]["alerts"][0]["kind"], "nan")

    def test_a_slow_one_does_not_hold_tftail_up_and_its_failure_is_an_alert(self):
        self.write(CONFIG, "on-end: [sh, -c, 'while [ -e hold ]; do sleep 0.05; done; exit 7']")
        self.write("hold")
        self.tftail("true")
        (self.home / "hold").unlink()
        alert, = wait_until(lambda: self.json("--attach")["alerts"])
        self.assertEqual((alert["kind"], alert["text"]),
                         ("hook", "on-end: sh failed with status 7"))


class Stalls(Watched):
    def test_a_stall_shows_everywhere_and_says_where_and_then_passes(self):
        self.configure("stall: 1")
        self.write("bin/py-spy", """#!/bin/sh
echo '[{"pid": 1, "thread_id": 1, "thread_name": "MainThread", "active": false, "frames":
 [{"name": "load", "filename": "/w/train.py", "line": 4}]}]'""", 0o755)
        self.env["PATH"] = f"{self.home}/bin{os.pathsep}{self.env['PATH']}"
        self.leave_running("print('step 1/9 loss=0.5'); gate('go'); print('step 2/9 loss=0.4')")
        alerts = {alert["kind"]: alert["text"] for alert in self.calls("alerts")[0]["alerts"]}
        self.assertEqual(sorted(alerts), ["stall", "stuck"])
        self.assertIn("train.py:4", alerts["stuck"])
        self.assertRegex(self.tftail("--attach", "--summary").stdout,
                         "(?s)stall: No output.*stuck:")
        self.assertIn("running, stalled", self.tftail("--jobs").stdout)
        self.assertIsNone(self.listed()[0]["progress"]["seconds_left"])
        self.write("go")
        self.assertEqual(self.calls("ends")[0]["alerts"], [])
        self.assertEqual((self.listed()[0]["state"], len(self.calls("alerts"))), ("ok", 1))
        self.assertIn("train.py:4", self.tftail("--stacks").stdout)


class Listing(Watched):
    def test_verdicts_are_listed_without_the_logs(self):
        self.tftail("printf", r"step 1 loss=0.5\nstep 2 loss=nan\n")
        self.tftail("/bin/sh", "-c", f"cat {self.write('crash', CRASH)}; exit 3", status=3)
        for log in self.jobs.glob("*/log"):
            log.unlink()
        self.assertRegex(self.tftail("--jobs").stdout, r"ok, NaN .*\n.* failed \(3\) .* sh -c")
        first, second = self.listed()
        self.assertEqual(first["metric"], {"name": "loss", "last": None, "curve": [0.5, None]})
        self.assertEqual((second["outcome"], second["cause"], second["exit"]["code"]),
                         ("failed", {"headline": CAUSE}, 3))
        self.assertEqual((second["title"][:5], second["command"][:10]), ("sh -c", "/bin/sh -c"))

    def test_a_job_of_the_first_release_is_judged_once_and_fires_nothing(self):
        self.write(self.jobs / "1/log", CRASH)
        self.write(self.jobs / "1/job", f"tftail-job 1\nhost {os.uname().nodename}\ndirectory /w\n"
                   "argument t.sh\nrecorder 5\nstarted 1000\npid 6\nexit 1\nended 2000\n")
        self.assertEqual(self.listed()[0]["cause"], {"headline": CAUSE})
        self.assertEqual(self.tftail("--attach", "--raw", status=1).stdout, CRASH)
        (self.jobs / "1/log").unlink()
        self.assertEqual(self.listed()[0]["cause"], {"headline": CAUSE})
        self.assertEqual((self.watchers(), self.read("ends")), ([], ""))

    def test_a_damaged_status_falls_back_on_the_exit_status(self):
        self.tftail("false", status=1)
        for text in "{", '{"outcome": 5, "alerts": [1], "readings": [[]], "on_end": true}':
            self.write(self.jobs / "1/status", text)
            self.assertIn("failed (1)", self.tftail("--jobs").stdout)

    def test_attach_takes_the_latest_of_a_name(self):
        for name, word in ("base", "first"), ("base", "second"), ("other", "third"):
            self.tftail("--name", name, "echo", word)
        self.assertEqual(self.tftail("--attach", "base", "--raw").stdout, "second\n")
        self.assertIn("other: echo third", self.tftail("--jobs").stdout)
        self.refuses(["--attach", "none"], "no job is named 'none'")
        self.refuses(["--name", "12", "true"], "number")
