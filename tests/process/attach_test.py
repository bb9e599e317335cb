"""The job store: --attach, --jobs and --prune."""

import os
import re
import signal
import stat
import time

from harness import CAUSE, CRASH, PATIENCE, Case, wait_until

SLOW_CRASH = f"print('early'); gate('go'); print({CRASH!r}); exit(3)"


class Attach(Case):
    def leave_running(self):
        viewer = self.start("--print", "--pty", *self.job(SLOW_CRASH))
        self.wait_for_text("out", "early")
        viewer.kill()
        viewer.wait()

    def edit_facts(self, pattern, replacement, job=1):
        path = self.jobs / str(job) / "job"
        self.write(path, re.sub(pattern, replacement, self.read(path), flags=re.M))

    def test_print_gives_the_whole_history_and_the_status(self):
        self.leave_running()
        viewer = self.start("--attach", "--print")
        self.wait_for_text("out", "early")
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 3)
        self.assertIn(CAUSE, self.read("out"))

    def test_reports_tell_how_a_running_job_stands(self):
        self.leave_running()
        self.assertEqual(self.json("--attach")["outcome"], "running")
        self.assertIn("early", self.tftail("--attach", "--no-follow").stdout)
        self.write("go")
        self.assertEqual(self.json("--attach", "--follow", status=3)["exit"]["code"], 3)
        self.assertIn(CAUSE, self.tftail("--attach=1", "--summary", status=3).stdout)

    def test_interrupting_an_attached_viewer_spares_the_job(self):
        self.leave_running()
        viewer = self.start("--attach")
        self.wait_for_text("out", "early")
        viewer.terminate()
        self.assertEqual(viewer.wait(PATIENCE), -signal.SIGTERM)
        self.write("go")
        self.assertEqual(self.fact("exit"), "3")

    def test_the_default_is_the_latest(self):
        self.refuses(["--attach"], "no job")
        self.tftail("echo", "first")
        self.tftail("echo", "second")
        self.assertIn("second", self.tftail("--attach").stdout)
        self.assertIn("first", self.tftail("--attach", "1").stdout)
        self.refuses(["--attach", "9"], "no job 9")

    def test_from_another_host_the_log_follows(self):
        self.leave_running()
        with open(self.jobs / "1/job", "a") as facts:
            facts.write("host far-away\n")
        self.assertRegex(self.tftail("--jobs").stdout, "running.*far-away")
        viewer = self.start("--attach")
        self.wait_for_text("err", "far-away")
        self.write("go")
        self.assertEqual(viewer.wait(PATIENCE), 3)
        self.assertIn(CAUSE, self.read("out"))

    def test_a_job_whose_host_has_died_is_lost_and_can_be_pruned(self):
        self.tftail("true")
        wait_until(lambda: not (self.jobs / "1/socket").exists())
        self.edit_facts(r"^(exit|ended) .*", "host far-away")
        self.assertIn("running", self.tftail("--jobs").stdout)
        for name in "job", "log":
            os.utime(self.jobs / "1" / name, (time.time() - 3600,) * 2)
        self.assertIn("lost", self.tftail("--jobs").stdout)
        self.assertEqual(self.json("--attach", "--follow", status=2)["outcome"], "unknown")
        self.assertIn("Removed 1 job ", self.tftail("--prune", "0").stdout)

    def test_a_folder_of_the_first_release_opens_whole(self):
        self.write(self.jobs / "7/log", CRASH)
        self.write(self.jobs / "7/job", "tftail-job 1\nhost h\ndirectory /w\nargument python\n"
                   "argument t.py\nrecorder 5\nstarted 1000\npid 6\nexit 1\nended 2000\n")
        self.assertEqual(self.tftail("--attach", "--raw", status=1).stdout, CRASH)
        self.assertRegex(self.tftail("--jobs").stdout, r"7  failed \(1\) .* python t.py")

    def test_a_killed_recorder_is_reported(self):
        viewer = self.start("--print", "--pty", *self.job(SLOW_CRASH))
        self.wait_for_text("out", "early")
        os.kill(int(self.fact("recorder")), signal.SIGKILL)
        self.assertEqual(viewer.wait(PATIENCE), 2)
        self.assertIn("recorder was killed", self.read("err"))
        self.assertIn("lost", self.tftail("--jobs").stdout)
        self.assertEqual(self.json("--attach", status=2)["outcome"], "unknown")

    def test_only_the_owner_has_access_even_at_a_long_path(self):
        state = self.home / ("long" * 30)
        self.env["XDG_STATE_HOME"] = str(state)
        self.jobs = state / "tftail/jobs"
        self.start("--print", "--pty", *self.job(SLOW_CRASH), preexec_fn=lambda: os.umask(0))
        self.wait_for_text("out", "early")
        self.assertTrue((self.jobs / "1/socket").is_socket())
        for path in state.rglob("*"):
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o700 if path.is_dir() else 0o600)
        self.assertEqual(self.json("--attach")["outcome"], "running")

    def test_gpus_stay_with_a_finished_job(self):
        self.tftail("true")
        self.write(self.jobs / "1/gpus", "0\t1\t1024\t00000000:1A:00.0\tGPU-1\t9.0\tTest GPU\n")
        gpu, = self.json("--attach")["gpus"]
        self.assertEqual((gpu["name"], gpu["memory_bytes"]), ("Test GPU", 1024))

    def test_jobs_lists_outcome_size_and_command(self):
        self.assertIn("No job", self.tftail("--jobs").stdout)
        self.tftail("echo", "it's\n\x1b[2J")
        self.tftail("sh", "-c", "exit 9", status=9)
        self.leave_running()
        rows = self.tftail("--jobs").stdout.splitlines()
        self.assertEqual(rows[0].split(), ["JOB", "OUTCOME", "AGE", "LOG", "COMMAND"])
        self.assertRegex(rows[1], r"1  ok +\w+ +10 B  echo 'it'\\''s \ufffd\[2J'$")
        self.assertRegex(rows[2], r"2  failed \(9\) .* sh -c 'exit 9'$")
        self.assertRegex(rows[3], r"3  running .*job.py$")

    def test_prune_takes_the_drafts_that_a_killed_watcher_left(self):
        self.tftail("true")
        wait_until(lambda: not (self.jobs / "1/socket").exists())
        for name in "stacks.draft-Ab3dE9", "status.draft-x0Yz12":
            self.write(self.jobs / "1" / name, "{")
        self.assertIn("Removed 1 job ", self.tftail("--prune", "0").stdout)
        self.assertEqual(os.listdir(self.jobs), [])

    def test_prune_keeps_a_file_that_the_user_put_there(self):
        self.tftail("true")
        wait_until(lambda: not (self.jobs / "1/socket").exists())
        for name in "log.backup", "stacks.txt":
            self.write(self.jobs / "1" / name, "mine")
        self.assertIn("not empty", self.tftail("--prune", "0", status=2).stderr)
        self.assertEqual(sorted(os.listdir(self.jobs / "1")), ["log.backup", "stacks.txt"])

    def test_prune_removes_only_old_finished_jobs(self):
        self.tftail("--log", "mine.log", "true")
        self.tftail("true")
        self.leave_running()
        wait_until(lambda: not list(self.jobs.glob("[12]/socket")))
        for job in 1, 3:
            self.edit_facts(r"^(started|ended) .*", r"\1 1000", job)
        for log in self.home / "mine.log", self.jobs / "3/log":
            os.utime(log, (1, 1))
        self.assertIn("Removed 1 job ", self.tftail("--prune").stdout)
        self.assertEqual(sorted(os.listdir(self.jobs)), ["2", "3"])
        self.assertTrue((self.home / "mine.log").exists())
        self.tftail("--prune", "0")
        self.assertEqual(os.listdir(self.jobs), ["3"])

    def test_a_later_format_is_left_alone(self):
        self.tftail("true")
        self.edit_facts("^tftail-job 1", "tftail-job 2")
        self.refuses(["--attach", "1"], "format")
        self.tftail("--prune", "0")
        self.assertTrue((self.jobs / "1/log").exists())
