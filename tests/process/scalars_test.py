"""Metrics that are not in the log: event files, CSV histories and trainer states."""

import gzip
import json
import struct
import sys

from harness import Case


def checksum(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x82F63B78 if crc & 1 else 0)
    crc ^= 0xFFFFFFFF
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def field(number, data):
    return bytes([number << 3 | 2, len(data)]) + data


def event(step, tag, value):
    summary = field(1, field(1, tag.encode()) + b"\x15" + struct.pack("<f", value))
    data = b"\x09" + struct.pack("<d", 1.7e9 + step) + bytes([0x10, step]) + field(5, summary)
    length = struct.pack("<Q", len(data))
    return length + checksum(length) + data + checksum(data)


def state(*losses):
    history = [{"loss": loss, "step": 10 * step} for step, loss in enumerate(losses, 1)]
    return json.dumps({"epoch": 1.0, "log_history": history}, indent=2)


def lasts(report):
    return {name: metric["last"] for name, metric in report["metrics"].items()}


EVENTS = "events.out.tfevents.1700000000.host"
CRASH = 'Traceback (most recent call last):\n  File "t.py", line 1, in <module>\nKeyError: 7\n'


class Operands(Case):
    def test_a_folder_names_each_curve_by_its_subfolder(self):
        self.write(f"tb/train/{EVENTS}.1", event(1, "loss", 2) + event(100, "loss", 1))
        self.write(f"tb/train/{EVENTS}.2", event(101, "loss", 0.5))
        self.write(f"tb/lr=0.1 val/{EVENTS}", event(1, "top 5", 3))
        self.write("tb/train/metrics.csv", "step,loss\n1,2\n")
        report = self.json("tb")
        self.assertEqual(lasts(report), {"step": 101, "train/loss": 0.5, "lr=0.1 val/top 5": 3})
        self.assertEqual(report["metrics"]["train/loss"]["count"], 3)
        self.assertEqual(len(report["runs"]), 1)

    def test_a_file_is_known_by_its_content(self):
        wanted = {"step": 20, "loss": 0.25}
        self.assertEqual(lasts(self.json(self.write("a", event(20, "loss", 0.25)))), wanted)
        self.assertEqual(lasts(self.json(input=gzip.compress(event(20, "loss", 0.25)))), wanted)
        self.assertEqual(lasts(self.json(self.write("b", state(0.5, 0.25)))), wanted)
        saved = "step\tloss\r\n20\t0,25\r\n".encode("utf-16")
        self.assertEqual(lasts(self.json(self.write("c", saved))), wanted)

    def test_only_the_latest_checkpoint_counts(self):
        self.write("out/checkpoint-9/trainer_state.json", state(0.5))
        self.write("out/checkpoint-10/trainer_state.json", state(0.5, 0.25))
        loss = self.json("out")["metrics"]["loss"]
        self.assertEqual((loss["last"], loss["count"]), (0.25, 2))

    def test_a_corrupt_record_is_reported_and_what_came_before_is_kept(self):
        self.write(f"tb/{EVENTS}", event(1, "loss", 2) + event(2, "loss", 1)[:-1] + b"?")
        result = self.tftail("--json", "tb")
        self.assertEqual(lasts(json.loads(result.stdout))["loss"], 2)
        self.assertRegex(result.stderr, f"{EVENTS}: the record at byte 42 is corrupt")

    def test_a_file_is_followed_from_its_first_bytes(self):
        first, second = event(1, "loss", 2), event(2, "loss", 1)
        self.write(EVENTS, first + second[:20])
        self.write("h.csv", "epoch,acc\n")
        screen = self.screen(EVENTS)
        screen.expect('"loss"=2')
        with open(self.home / EVENTS, "ab") as file:
            file.write(second[20:])
        screen.expect('"loss"=1')
        screen = self.screen("h.csv")
        screen.expect("epoch,acc")
        self.append("h.csv", "0,0.5")
        self.append("h.csv", "5\n")
        screen.expect('"acc"=0.55')


class Sweeps(Case):
    def compared(self, *words):
        runs = map(json.loads, self.tftail("--compare", "--json", *words).stdout.splitlines())
        return [(run["file"], run["best"]["value"]) for run in runs]

    def test_each_run_in_a_folder_of_event_files_is_compared(self):
        self.write(f"tb/a/train/{EVENTS}", event(1, "loss", 9))
        self.write(f"tb/a/validation/{EVENTS}", event(1, "loss", 3))
        self.write(f"tb/old/b/validation/{EVENTS}", event(1, "loss", 2))
        self.write(f"tb/old/c/{EVENTS}", event(1, "lr", 1))
        self.write(f"tb/old/c/validation/{EVENTS}", event(1, "loss", 1))
        self.write(f"tb/old/c/1700000000.5/{EVENTS}", event(1, "lr", 1))
        self.assertEqual(self.compared("tb/"), [("tb/old/c", 1), ("tb/old/b", 2), ("tb/a", 3)])
        self.assertEqual(self.compared("tb/a", "tb/old"), self.compared("tb"))
        self.assertEqual(self.compared("tb/a/"), [("tb/a/", 3)])
        self.screen("--compare", "tb").expect("old/b")

    def test_so_are_histories_and_trainer_states(self):
        self.write("sweep/a.csv", "step,loss\n1,4\n")
        self.write("sweep/b.csv", "step,loss\n1,3\n")
        self.write("sweep/c/metrics.csv", "step,loss\n1,2\n")
        self.write("sweep/d/checkpoint-1/trainer_state.json", state(5))
        self.write("sweep/d/checkpoint-2/trainer_state.json", state(5, 1))
        self.assertEqual(self.compared("sweep"), [
            ("sweep/d", 1), ("sweep/c/metrics.csv", 2), ("sweep/b.csv", 3), ("sweep/a.csv", 4)])

    def test_there_may_be_more_runs_than_one_run_may_have_files(self):
        for run in range(1030):
            self.write(f"tb/{run}/{EVENTS}", event(1, "loss", 2000 - run))
        self.assertEqual(len(self.compared("tb")), 1030)


class Beside(Case):
    def test_they_add_curves_to_a_log_and_leave_its_verdict_alone(self):
        self.write("a.log", "loss=9.5\n" + CRASH)
        self.write("h.csv", "epoch,loss\n" + "".join(f"{i},{50 - i}\n" for i in range(50)))
        report = self.json("--metrics", "h.csv", "a.log")
        self.assertEqual(report["cause"], self.json("a.log")["cause"])
        self.assertEqual((report["outcome"], lasts(report)["loss"]), ("failed", 1))
        self.assertEqual(report["progress"]["epoch"], 49)
        self.assertNotIn("epoch=", self.tftail("--print", "--metrics", "h.csv", "a.log").stdout)

    def test_a_loss_that_breaks_there_raises_one_alert(self):
        self.write("h.csv", "epoch,loss\n0,1\n1,nan\n")
        for text in "training\n", "loss=1.0\nloss=nan\n":
            report = self.json("--metrics", "h.csv", self.write("a.log", text))
            self.assertEqual([alert["kind"] for alert in report["alerts"]], ["nan"])

    def test_a_job_may_make_their_folder_and_write_them_anew(self):
        job = self.job(f"""
os.makedirs("out/checkpoint-1")
mark("out/checkpoint-1/trainer_state.json", {state(0.625)!r})
gate("second")
os.makedirs("out/checkpoint-2")
mark("out/checkpoint-2/trainer_state.json", {state(0.625, 0.375)!r})
gate("third")
mark("out/checkpoint-2/trainer_state.json", {state(0.625, 0.375, 0.125)!r})
gate("end")
""")
        screen = self.screen("--metrics", "out", *job)
        for value, gate in ("0.625", "second"), ("0.375", "third"), ("0.125", "end"):
            screen.expect(value)
            self.write(gate)

    def test_what_a_job_writes_last_is_read(self):
        code = "open('h.csv', 'w').write('epoch,loss\\n0,0.5\\n')"
        self.assertEqual(lasts(self.json("--metrics", "h.csv", sys.executable, "-c", code))["loss"],
                         0.5)

    def test_a_path_with_none_is_named(self):
        self.refuses(["--metrics", "nowhere", self.write("a.log", "hello\n")], "nowhere: No such")
        self.assertIn("found no metrics at nowhere",
                      self.tftail("--summary", "--metrics", "nowhere", "true").stderr)
