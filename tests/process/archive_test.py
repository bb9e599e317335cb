"""A folder of many jobs: which files are one job, run folders, and --causes."""

import json
import os
import struct
import zlib

from harness import CAUSE, CRASH, HEALTHY, PATIENCE, Case

DAY = 86400
NOON = 1740830400  # on 2025-03-01, UTC
STAMPED = "".join(f"2025-03-01 10:0{n}:00,000 - INFO - step {n} loss=0.{9 - n}\n" for n in range(6))


def crash(headline):
    return CRASH.replace(CAUSE, headline)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, content):
    return varint(number << 3 | 2) + varint(len(content)) + content


def journal(printed, status=None):
    """A .wandb file, whose records are cut into chunks at every 32 KiB."""
    records = [field(13, field(3, text.encode())) for text in printed]
    if status is not None:
        records.append(field(18, b"\x08" + varint(status) if status else b""))
    out = b":W&B\xe1\xbe\x00"
    for record in records:
        first = True
        while first or record:
            if -len(out) % 32768 < 7:
                out += bytes(-len(out) % 32768)
            room = 32768 - len(out) % 32768 - 7
            chunk, record = record[:room], record[room:]
            kind = (2 if record else 1) if first else (3 if record else 4)
            out += struct.pack("<IHB", zlib.crc32(bytes([kind]) + chunk), len(chunk), kind) + chunk
            first = False
    return out


class Archive(Case):
    def objects(self, *words, **more):
        return list(map(json.loads, self.tftail("--json", *words, **more).stdout.splitlines()))

    def outcomes(self, *words):
        lines = self.tftail("--summary", *words).stdout.splitlines()
        return {name: rest.split(",")[0].split(":")[0]
                for name, rest in (line.split(": ", 1) for line in lines)}


class Jobs(Archive):
    def test_a_jobs_files_have_one_line_and_one_verdict(self):
        for name in "123.out 124.out 124.err ddp/rank0.log ddp/rank2.log ddp/launcher.log".split():
            self.write(f"runs/{name}", HEALTHY)
        for name in "123.err", "ddp/rank1.log":
            self.write(f"runs/{name}", CRASH)
        self.write("runs/err/9.log", CRASH)
        self.write("runs/out/9.log", HEALTHY)
        self.assertEqual(self.outcomes("runs"), {
            "runs/123.{err,out}": "failed", "runs/124.{err,out}": "no errors",
            "runs/ddp/*.log": "failed", "runs/{err,out}/9.log": "failed"})
        self.assertEqual(self.objects("runs")[0]["files"], ["runs/123.err", "runs/123.out"])
        self.assertEqual(self.outcomes("--list", "runs")["runs/123.out"], "no errors")

    def test_a_link_to_the_latest_log_is_no_second_job(self):
        self.write("runs/1.log", HEALTHY)
        self.write("runs/2.log", CRASH)
        (self.home / "runs/0-latest.log").symlink_to("2.log")
        self.assertEqual(sorted(self.outcomes("runs")), ["runs/1.log", "runs/2.log"])

    def test_start_up_errors_with_no_time_come_before_the_other_files_lines(self):
        start_up = "job.sh: line 4: module: command not found\n"
        self.write("1.out", STAMPED)
        self.write("1.err", start_up)
        self.assertIsNone(self.json("1.out", "1.err")["cause"])
        self.write("1.err", start_up + CRASH)
        self.assertRegex(self.tftail("--raw", "1.out", "1.err").stdout,
                         "(?s)not found.*step 0.*step 5.*Traceback")
        self.assertEqual(self.json("1.out", "1.err")["cause"]["headline"], CAUSE)


class RunFolders(Archive):
    def wandb_run(self, name, content, console=None):
        for log in "debug.log", "debug-internal.log":
            self.write(f"wandb/{name}/logs/{log}", crash("ConnectionError: the server is away"))
            self.write(f"wandb/{log}", crash("ConnectionError: the server is away"))
        self.write(f"wandb/{name}/run-{name}.wandb", content)
        if console is not None:
            self.write(f"wandb/{name}/files/output.log", console)

    def test_wandb_gives_its_console_and_exit_status(self):
        self.wandb_run("a", journal([HEALTHY], 0), HEALTHY)
        self.wandb_run("b", journal([HEALTHY, "x" * 3_000_000], 137), HEALTHY)
        self.wandb_run("c", journal([HEALTHY]), HEALTHY)
        self.assertEqual(self.outcomes("wandb"),
                         {"wandb/a": "ok", "wandb/b": "failed", "wandb/c": "no errors"})
        verdict = self.json("wandb/b")
        self.assertEqual((verdict["files"], verdict["exit"]["code"], verdict["lines"]),
                         (["wandb/b/files/output.log"], 137, 3))
        self.assertEqual(len(self.outcomes("--list", "wandb/b")), 3)

    def test_an_offline_run_has_its_console_only_in_the_journal(self):
        printed = [f"line {n} {'x' * (n % 50)}\n" for n in range(3000)] + ["y\n" * 40000, CRASH]
        self.wandb_run("a", journal(printed, 1))
        self.assertEqual(self.tftail("--raw", "wandb/a").stdout, "".join(printed))
        self.assertEqual(self.json("wandb/a")["cause"]["headline"], CAUSE)
        self.assertEqual(os.listdir(self.home / "tmp"), [])

    def test_an_offline_run_is_followed_to_its_exit(self):
        printed = ["early\n", "x" * 40000 + "\n", "middle\n", "y\n" * 20000, "late\n"]
        whole = journal(printed, 3)
        self.wandb_run("a", whole[:3])
        viewer = self.start("--raw", "--print", "--follow", "wandb/a")
        for awaited, cut in ("early", 35000), ("middle", whole.index(b"middle") + 10):
            with open(self.home / "wandb/a/run-a.wandb", "ab") as file:
                file.write(whole[file.tell():cut])
            self.wait_for_text("out", awaited)
        with open(self.home / "wandb/a/run-a.wandb", "ab") as file:
            file.write(whole[file.tell():])
        self.assertEqual(viewer.wait(PATIENCE), 0)
        self.assertEqual(self.read("out"), "".join(printed))
        self.assertIn("failed (exit status 3", self.read("err"))

    def test_how_a_followed_run_ends_is_taken_in(self):
        self.wandb_run("a", journal([HEALTHY]), HEALTHY)
        self.write("sacred/cout.txt", HEALTHY)
        self.write("sacred/run.json", '{"status": "RUNNING"}')
        screens = self.screen("wandb/a"), self.screen("sacred")
        for screen in screens:
            screen.expect("step 2")
        self.wandb_run("a", journal([HEALTHY], 137))
        trace = CRASH[CRASH.index("Traceback"):].splitlines(keepends=True)
        self.write("sacred/run.json", json.dumps({"status": "FAILED", "fail_trace": trace}))
        screens[0].expect("status 137")
        screens[1].expect(CAUSE)

    def test_a_journal_that_is_torn_or_damaged_gives_the_rest(self):
        whole = journal([f"line {n}\n" for n in range(5000)], 0)
        self.wandb_run("torn", whole[:-3])
        verdict = self.json("wandb/torn")
        self.assertEqual((verdict["lines"], verdict["exit"]), (5000, None))
        self.wandb_run("damaged", whole.replace(b"line 77\n", b"lime 77\n"))
        self.assertRegex(self.tftail("--raw", "wandb/damaged").stdout,
                         "(?s)line 76\n\n[^\n]*damaged.*line 4999\n")

    def test_an_older_wandb_keeps_the_status_in_its_metadata(self):
        self.write("run/output.log", HEALTHY)
        self.write("run/wandb-debug.log", CRASH)
        self.write("run/wandb-metadata.json", '{"state": "finished", "exitcode": 0}')
        self.assertEqual(self.json("run")["outcome"], "ok")

    def test_sacred_gives_its_state_and_the_traceback_that_it_kept(self):
        trace = CRASH[CRASH.index("Traceback"):].splitlines(keepends=True)
        for number, run in enumerate([{"status": "COMPLETED"}, {"status": "RUNNING"},
                                      {"status": "FAILED", "fail_trace": trace}]):
            self.write(f"runs/{number}/cout.txt", HEALTHY)
            self.write(f"runs/{number}/run.json", json.dumps(run))
        self.write("runs/3/cout.txt", HEALTHY)
        self.write("runs/3/run.json", '{"status": "COMP')
        self.assertEqual(list(self.outcomes("runs").values()),
                         ["ok", "no errors", "failed", "no errors"])
        cause = self.json("runs/2")["cause"]
        self.assertEqual((cause["headline"], cause["file"], cause["frame"]["line"]),
                         (CAUSE, "runs/2/run.json", 7))


class Causes(Archive):
    def job_of_day(self, day, errors):
        for name, text in (f"runs/{day}.out", HEALTHY), (f"runs/{day}.err", errors):
            os.utime(self.home / self.write(name, text), (0, NOON + day * DAY))

    def test_failures_are_counted_by_cause(self):
        self.env["TZ"] = "UTC"
        for day in 3, 1, 2:
            self.job_of_day(day, crash(f"OSError: cannot read /data/shard{'abcd'[day]}/x.bin"))
        self.job_of_day(4, CRASH)
        self.job_of_day(5, "")
        self.assertEqual(self.tftail("--causes", "runs").stdout, f"""\
3 × OSError: cannot read /data/shardd/x.bin
    2025-03-02 to 2025-03-04: 3.{{err,out}}, 2.{{err,out}}, 1.{{err,out}}
1 × {CAUSE}
    2025-03-05: 4.{{err,out}}

4 of 5 jobs failed, from 2 causes.
""")
        self.assertEqual(self.objects("--causes", "runs")[1], {
            "headline": CAUSE, "count": 1, "files": ["runs/4.err", "runs/4.out"],
            "first": "2025-03-05T12:00:00Z", "last": "2025-03-05T12:00:00Z", "suspect_host": None})
        self.assertEqual(self.tftail("--causes", "runs/5.out", "runs/5.err").stdout,
                         "No failure was found in 1 job.\n")

    def test_a_host_is_named_only_for_failures_of_hardware_or_the_network(self):
        def on(host, headline):
            return crash(headline) + f"srun: error: {host}: task 0: Exited with exit code 1\n"

        ecc = "RuntimeError: CUDA error: uncorrectable ECC error encountered"
        for day in range(6):
            self.job_of_day(day, on("box1", CAUSE))
        self.job_of_day(6, on("box7", ecc))
        self.job_of_day(7, on("box2", ecc))
        self.job_of_day(8, "Running on host box7.example.org\n"
                        + crash("OSError: [Errno 113] No route to host"))
        self.assertNotIn("box", self.tftail("--causes", "runs").stdout)
        self.job_of_day(9, on("box7", ecc))
        self.assertIn("\nbox7 had 3 of the 4 failures of hardware or the network.\n",
                      self.tftail("--causes", "runs").stdout)
        self.assertEqual([cause["suspect_host"] for cause in self.objects("--causes", "runs")],
                         [None, {"name": "box7", "count": 2}, {"name": "box7", "count": 1}])

    def test_an_unreadable_log_is_told_of_and_hides_no_cause(self):
        self.write("runs/a.log", b"\x04\x22\x4d\x18")
        self.write("runs/\033[2J.log", CRASH)
        result = self.tftail("--causes", "runs", status=2)
        self.assertIn("a.log", result.stderr)
        self.assertIn(f"1 × {CAUSE}", result.stdout)
        self.assertNotIn("\033", result.stdout)

    def test_bad_usage(self):
        self.refuses(["--causes"], "needs a folder")
        self.refuses(["--causes", "--report", "tmp"], "--json")
        self.refuses(["--causes", "tmp"], "holds no logs")
        self.refuses(["--causes", "touch"], "touch: No such file")

    def test_the_screen_leads_from_a_cause_to_its_log(self):
        self.job_of_day(1, "")
        self.job_of_day(2, CRASH)
        screen = self.screen("runs")
        screen.expect("2 jobs   1 failed")
        screen.press("C")
        screen.expect("first")
        screen.press("\r\r")
        screen.expect("train.py:7")
        screen.press("qqqq")
        self.assertEqual(screen.status(), 0)
