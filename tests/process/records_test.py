"""Logs that a platform or a logger stored as records give the verdict of their text."""

import csv
import gzip
import io
import json
import subprocess
import sys

from harness import CAUSE, CRASH, HEALTHY, PATIENCE, Case

EPOCH = 1735787045


def timed(text):
    return [(f"2025-01-02T03:04:05.{n:09}Z", n, line) for n, line in enumerate(text.splitlines())]


def lines_of(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def docker(text):
    return lines_of({"log": line + "\n", "stream": "stderr", "time": time}
                    for time, _, line in timed(text))


def cri(text):
    return "".join(f"{time} stderr P {line[:5]}\n{time} stderr F {line[5:]}\n"
                   for time, _, line in timed(text))


def journal(text):
    return lines_of({"__REALTIME_TIMESTAMP": f"{EPOCH}{n:06}", "_COMM": "python", "_PID": "41",
                     "PRIORITY": "3", "MESSAGE": list(line.encode())} for _, n, line in timed(text))


def gcloud(text):
    return json.dumps([{"textPayload": line, "severity": "ERROR", "timestamp": time}
                       for time, _, line in reversed(timed(text))], indent=2)


def cloudwatch(text):
    out = io.StringIO()
    csv.writer(out).writerows([("timestamp", "message"),
                               *((EPOCH * 1000 + n, line) for _, n, line in timed(text))])
    return out.getvalue()


def notebook(text):
    outputs = [{"output_type": "stream", "name": "stdout", "text": text.splitlines(True)}]
    cell = {"cell_type": "code", "outputs": outputs if text else [], "source": "!python train.py"}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}, indent=1)


def logger(text):
    steps, _, traceback = text.partition("Traceback")
    return lines_of([*({"event": line, "level": "info", "timestamp": time}
                       for time, _, line in timed(steps)),
                     {"event": "failed", "level": "fatal", "exception": "Traceback" + traceback}])


FORMS = [docker, cri, journal, gcloud, cloudwatch, notebook, logger]


def gist(verdict):
    cause = verdict["cause"]
    return (verdict["outcome"], cause["headline"], cause["frame"], verdict["alerts"],
            verdict["metrics"]["loss"]["last"])


class Records(Case):
    def test_each_form_in_a_file_a_pipe_gzip_and_utf16(self):
        clean = gist(self.json(self.write("clean.log", CRASH)))
        for form in FORMS:
            with self.subTest(form.__name__):
                stored = form(CRASH)
                self.assertEqual(gist(self.json(self.write("a", stored))), clean)
                self.assertEqual(gist(self.json(input=gzip.compress(stored.encode()))), clean)
                self.assertEqual(gist(self.json(input=stored.encode("utf-16"))), clean)

    def test_no_line_of_a_long_log_is_lost_or_moved(self):
        text = "".join(f"línea {n}\n" for n in range(6000))
        for form in docker, cri, gcloud, cloudwatch:
            with self.subTest(form.__name__):
                printed = self.tftail("--raw", input=form(text).encode()).stdout.splitlines(True)
                self.assertTrue("".join(line.split("> ")[1] for line in printed) == text)

    def test_pods_that_crash_at_once_are_kept_apart(self):
        entries = [{"textPayload": line, "timestamp": time,
                    "resource": {"labels": {"pod_name": pod}}}
                   for time, _, line in timed(CRASH) for pod in ("fit-0", "fit-1")]
        cause = self.json(input=json.dumps(entries[::-1]).encode())["cause"]
        self.assertEqual((cause["headline"], cause["frame"]["line"]), (CAUSE, 7))

    def test_records_anywhere_in_a_large_log_are_read_if_some_end_it(self):
        filler = ("x" * 999 + "\n") * 9000
        middle = lines_of([{"event": "step 1", "level": "info", "rare_loss": 0.75}])
        verdict = self.json(self.write("a.log", filler + middle + filler + logger(CRASH)))
        self.assertEqual(verdict["cause"]["headline"], CAUSE)
        self.assertIn("INFO: step 1 rare_loss=0.75", self.tftail("a.log").stdout)

    def test_plain_text_needs_no_room(self):
        self.env["TMPDIR"] = "/nowhere"
        self.assertEqual(self.json(self.write("a.log", '{"a": 1}\n' + CRASH))["outcome"], "failed")

    def test_growth(self):
        for form in docker, cloudwatch:
            stored = form(CRASH)
            cut = stored.index("Traceback")
            viewer = self.start("--print", "--follow", self.write("a.log", stored[:cut]))
            self.wait_for_text("out", "> step 2 loss=0.5\n")
            self.append("a.log", stored[cut:])
            self.wait_for_text("out", "▾")
            self.assertIn(CAUSE, self.read("out"))
            viewer.kill()

    def test_a_pipe_shows_records_and_prompts_as_they_come(self):
        viewer = self.start("--raw", stdin=subprocess.PIPE)
        with viewer.stdin:
            viewer.stdin.write(docker(HEALTHY).encode() + b"plain\n")
            viewer.stdin.flush()
            self.wait_for_text("out", "> step 2 loss=0.25\nplain\n")
        self.assertEqual(viewer.wait(PATIENCE), 0)

    def test_a_job_that_logs_json_and_dies_in_the_middle_of_a_record(self):
        code = f"print({logger(CRASH) + '{'!r}, end='\"event\": \"last wo')"
        printed = self.tftail("--print", "--", sys.executable, "-c", code).stdout
        self.assertIn("fit(model)\n", printed)
        self.assertIn('{"event": "last wo', printed)

    def test_a_folder_s_data_is_left_out_and_its_records_are_not(self):
        self.write("all/config.json", '{\n "message": "a", "level": "info"\n}')
        self.write("all/metrics.csv", "timestamp,loss\n1735787045,0.5\n")
        self.write("all/unused.ipynb", notebook(""))
        logs = {"all/a.json": gcloud(CRASH).encode("utf-16"), "all/b.csv": cloudwatch(CRASH),
                "all/c.ipynb": notebook(CRASH), "all/d.json": journal(CRASH)}
        for name, stored in logs.items():
            self.write(name, stored)
        found = [json.loads(line) for line in self.tftail("--json", "all").stdout.splitlines()]
        self.assertEqual([verdict["cause"]["file"] for verdict in found], list(logs))

    def test_a_user_s_own_fields(self):
        self.write("a.log", lines_of([{"body": {"said": "failed"}, "sev": 3, "why": CRASH}]))
        self.assertEqual([alert["kind"] for alert in self.json("a.log")["alerts"]], ["escaped"])
        formats = self.write(".config/tftail/records.yaml", "formats:\n- name: ours\n"
                             "  text: body.said\n  level: sev\n  levels: {3: CRITICAL}\n"
                             "  exception: why\n")
        verdict = self.json("a.log")
        self.assertEqual((verdict["cause"]["headline"], verdict["alerts"]), (CAUSE, []))
        self.append(formats, "  colour: red\n")
        self.refuses(["a.log"], "records.yaml:7", "colour")

    def test_an_exception_s_name_is_not_taken_for_a_logger_s(self):
        for name in "torch.OutOfMemoryError", "torch._dynamo.exc.Unsupported":
            lines = CRASH.replace("ValueError", name).splitlines()
            stored = lines_of({"msg": line, "level": "fatal", "time": EPOCH} for line in lines)
            headline = self.json(input=stored.encode())["cause"]["headline"]
            self.assertEqual(headline, name.split(".")[-1] + ": the batch is empty")

    def test_a_record_too_large_to_read_is_told_of(self):
        self.write("a.log", lines_of([{"log": "x" * (17 << 20) + "\n" + CRASH, "stream": "stderr",
                                       "time": "2025-01-02T03:04:05Z"}]))
        self.assertIn("a.log: a very large record", self.tftail("--summary", "a.log").stderr)

    def test_a_huge_notebook_is_refused(self):
        with open(self.home / self.write("a.ipynb", notebook(CRASH)), "r+b") as file:
            file.truncate(257 << 20)
        self.refuses(["a.ipynb"], "a.ipynb", "notebook", "256 MiB")


class Encodings(Case):
    def test_a_named_encoding(self):
        text = "学習を開始\n" * 9000
        for name in "Shift_JIS", "GB18030", "ISO-2022-JP", "UTF-16BE", "UTF-32LE":
            with self.subTest(name):
                data = gzip.compress(text.encode(name))
                self.assertTrue(self.tftail("--raw", "--encoding", name, input=data).stdout == text)

    def test_invalid_bytes_lose_nothing_else(self):
        for name, data in (("ASCII", b"a\xffb\n"),
                           ("UTF-16LE", "a\ud800b\n".encode("utf-16-le", "surrogatepass"))):
            printed = self.tftail("--raw", "--encoding", name, input=data).stdout
            self.assertEqual(printed, "a\ufffdb\n")

    def test_none_is_guessed_and_an_unknown_one_is_refused(self):
        self.write("a.log", "café\n".encode("latin-1"))
        self.assertEqual(self.tftail("--raw", "a.log").stdout, "caf\ufffd\n")
        self.assertEqual(self.tftail("--raw", "--encoding=latin1", "a.log").stdout, "café\n")
        self.refuses(["--encoding", "klingon", "a.log"], "klingon", "iconv -l")
