"""Folders, and several logs as one run."""

import gzip
import json
import resource

from harness import CAUSE, CRASH, HEALTHY, Case, wait_until


def few_descriptors():
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))


class Many(Case):
    def verdicts(self, *words, **more):
        return list(map(json.loads, self.tftail("--json", *words, **more).stdout.splitlines()))

    def test_an_archive_gives_a_line_or_an_object_for_each_log(self):
        self.write("runs/run10.log", CRASH)
        self.write("runs/run9.log.gz", gzip.compress(HEALTHY.encode()))
        self.write("runs/sweep/nohup.out", HEALTHY)
        for name in "model.ckpt", "train.py", "config.json", ".git/HEAD", "events.out.tfevents.1":
            self.write("runs/" + name, CRASH)
        self.write("runs/weights", bytes(range(256)) * 50)
        lines = self.tftail("--summary", "runs").stdout.splitlines()
        self.assertEqual([line.split(":")[0] for line in lines],
                         ["runs/run9.log.gz", "runs/run10.log", "runs/sweep/nohup.out"])
        self.assertIn(CAUSE, lines[1])
        self.assertEqual(self.tftail("runs").stdout.splitlines(), lines)
        self.assertEqual([verdict["outcome"] for verdict in self.verdicts("runs")],
                         ["unknown", "failed", "unknown"])
        self.assertIn("==> runs/run10.log <==\nLoading", self.tftail("--print", "runs").stdout)
        self.refuses(["--report", "runs"], "--merge")

    def test_one_unreadable_log_does_not_hide_the_others(self):
        self.write("runs/a.log", b"\x04\x22\x4d\x18")
        self.write("runs/b.log", CRASH)
        result = self.tftail("runs", status=2)
        self.assertIn("a.log", result.stderr)
        self.assertIn(CAUSE, result.stdout)

    def test_a_binary_file_that_is_named_as_a_log_is_told_of(self):
        self.write("runs/a.log", bytes(range(256)) * 50)
        self.write("runs/b.log", CRASH)
        self.assertIn("a.log: is a binary", self.tftail("runs", status=2).stderr)

    def test_a_folder_with_no_logs(self):
        self.refuses(["tmp"], "holds no logs")

    def test_one_run_or_many(self):
        for number, (names, runs) in enumerate([
            ("job.out job.err", 1),
            ("rank0.log rank1.log rank_10.log launcher.log", 1),
            ("x/attempt_0/0/stdout.log x/attempt_0/0/stderr.log x/attempt_0/1/stderr.log", 1),
            ("1/rank.0/stdout 1/rank.1/stdout", 1),
            ("rank8.log rank9.log rank10.log", 1),
            ("lora_rank8.log lora_rank16.log lora_rank32.log", 3),
            ("attempt1.log attempt2.log", 2),
            ("slurm-1.out slurm-2.out", 2),
            ("a.out a.err b.out", 2),
            ("a/train.log b/train.log", 2),
            ("a/rank0.log a/rank1.log b/rank0.log b/rank1.log", 2),
            ("a/rank0.log a/rank1.log a/launcher.log b/train.log", 2),
        ]):
            with self.subTest(names):
                for name in names.split():
                    self.write(f"case{number}/{name}", HEALTHY)
                self.assertEqual(len(self.verdicts(f"case{number}")), runs)
                self.assertEqual(len(self.verdicts("--merge", f"case{number}")), 1)
                self.assertEqual(len(self.verdicts("--list", f"case{number}")), len(names.split()))

    def test_several_files_merge_by_time_and_have_one_verdict(self):
        self.write("a.log", "2026-01-01 10:00:01 first\n2026-01-01 10:00:03 third\n")
        self.write("b.log.gz", gzip.compress(b"2026-01-01 10:00:02 second\n" + CRASH.encode()))
        self.assertRegex(self.tftail("--merge", "a.log", "b.log.gz").stdout,
                         "(?s)first.*second.*third")
        self.assertEqual(self.json("a.log", "b.log.gz")["cause"]["file"], "b.log.gz")

    def test_a_file_that_is_named_twice_is_read_once(self):
        (self.home / "latest.log").symlink_to(self.write("a.log", CRASH))
        verdict = self.json("a.log", self.write("b.log", HEALTHY), "./a.log", "latest.log")
        self.assertEqual((verdict["files"], verdict["lines"]), (["a.log", "b.log"], 10))

    def test_a_late_log_is_safe_after_thousands_of_workers(self):
        self.write("run/rank0.log", "".join(f"(Worker pid={n}) hello\n" for n in range(1, 4200)))
        viewer = self.start("--follow", "run")
        self.wait_for_text("out", "hello")
        self.write("run/rank1.log", "a later one\n")
        wait_until(lambda: "a later one" in self.read("out") or "workers" in self.read("err")
                   or viewer.poll() is not None)
        self.assertIsNone(viewer.poll())

    def test_1024_files_with_256_descriptors(self):
        for pack in bytes, gzip.compress:
            for rank in range(1024):
                text = CRASH if rank == 777 else HEALTHY
                self.write(f"run/rank{rank}.log", pack(text.encode()))
            verdict = self.json("run", preexec_fn=few_descriptors)
            self.assertEqual((verdict["lines"], verdict["cause"]["rank"]), (1023 * 3 + 7, 777))

    def test_1024_files_are_followed_with_256_descriptors(self):
        names = [self.write(f"rank{rank}.log", f"rank {rank} is up\n") for rank in range(1024)]
        self.start("--follow", "--raw", *names, preexec_fn=few_descriptors)
        self.wait_for_text("out", "rank 1023 is up")
        (self.home / "rank1000.log").rename(self.home / "rank1000.log.1")
        self.write("rank1000.log", "after the rotation\n")
        self.wait_for_text("out", "after the rotation")
        self.assertEqual(self.read("out").count("rank 1000 is up"), 1)

    def test_new_logs_in_a_folder_are_picked_up(self):
        (self.home / "run").mkdir()
        self.start("--follow", "run")
        for rank, text in enumerate(["the first\n", "a later one\n"]):
            self.write(f"run/x/attempt_0/{rank}/stderr.log", text)
            self.wait_for_text("out", text)

    def test_a_link_or_a_new_name_in_a_followed_folder_is_not_read_again(self):
        for rank in range(3):
            self.write(f"run/rank{rank}.log", f"from {rank}\n")
        (self.home / "run/latest.log").symlink_to("rank0.log")
        self.start("--follow", "--raw", "run")
        self.wait_for_text("out", "from 2")
        (self.home / "run/rank1.log").rename(self.home / "run/moved.log")
        self.append("run/moved.log", "after the move\n")
        self.write("run/rank3.log", "from 3\n")
        self.wait_for_text("out", "from 3")
        self.wait_for_text("out", "after the move")
        self.assertCountEqual(
            self.read("out").splitlines(),
            [f"run/rank{n}.log: from {n}" for n in range(4)] + ["run/rank1.log: after the move"])

    def test_an_empty_file_in_a_followed_folder_waits_until_it_shows_what_it_is(self):
        for name in "run/shard", "run/notes":
            self.write(name)
        self.write("run/rank0.log", "first\n")
        viewer = self.start("--follow", "--merge", "run")
        self.wait_for_text("out", "first")
        self.write("run/shard", bytes(range(256)) * 50)
        self.write("run/rank1.log", "second\n")
        self.wait_for_text("out", "second")
        self.write("run/notes", "third\n")
        wait_until(lambda: "third" in self.read("out") or viewer.poll() is not None)
        self.assertEqual((viewer.poll(), self.read("err")), (None, ""))

    def test_later_ranks_are_picked_up_but_nothing_else(self):
        for rank, text in enumerate(["zero\n", "one\n", "left out\n"]):
            self.write(f"rank{rank}.log", text)
        self.start("--follow", "rank0.log", "rank1.log")
        self.wait_for_text("out", "one")
        self.write("other.log", "left out\n")
        self.write("rank3.log", "three\n")
        self.wait_for_text("out", "three")
        self.assertNotIn("left out", self.read("out"))
