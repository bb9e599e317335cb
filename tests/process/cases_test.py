"""Each log in tests/cases has the verdict that its model-labelled NAME.expect.json gives."""

import json
import math
from pathlib import PureWindowsPath

from harness import SOURCE, Case


def squeeze(text):
    return " ".join(text.split())


def is_close(found, wanted):
    return isinstance(found, (int, float)) and math.isclose(found, wanted, rel_tol=1e-6)


class Labels(Case):
    def check_cause(self, wanted, cause):
        headline = squeeze(cause["headline"])
        self.assertTrue(any(squeeze(text) in headline for text in wanted["any_of"]), headline)
        if "user_frame" in wanted:
            frame = cause["frame"]
            place = f"{PureWindowsPath(frame['path']).name}:{frame['line']}"
            self.assertEqual(place, wanted["user_frame"])
        if "rank" in wanted:
            self.assertEqual(cause["rank"], wanted["rank"])

    def check_metrics(self, labels, metrics):
        lasts = {name: metric["last"] for name, metric in metrics.items()}
        for name, value in labels.get("last_metrics", {}).items():
            self.assertTrue(is_close(lasts.get(name), value), f"{name} is not {value} in {lasts}")
        for value in labels.get("last_values", []):
            self.assertTrue(any(is_close(last, value) for last in lasts.values()), (value, lasts))

    def check(self, labels, report):
        self.check_metrics(labels, report["metrics"])
        if "failed" in labels:
            self.assertEqual(report["outcome"] == "failed", labels["failed"])
        if "cause" in labels:
            self.check_cause(labels["cause"], report["cause"])
        crashes = [run["cause"]["headline"] for run in report["runs"][:-1] if run["cause"]]
        for text, crash in zip(labels.get("earlier_crashes", []), crashes):
            self.assertIn(text, crash)
        if "earlier_crashes" in labels:
            self.assertEqual(len(crashes), len(labels["earlier_crashes"]))
        for text in labels.get("not_cause", []):
            self.assertNotIn(text, report["cause"]["headline"])
        for text in labels.get("not_errors", []):
            self.assertNotIn(text, " ".join(error["headline"] for error in report["errors"]))
        if "alerts" in labels:
            kinds = {alert["kind"] for alert in report["alerts"]} & {"nan", "cpu-fallback"}
            self.assertEqual(kinds, set(labels["alerts"]))

    def check_rows(self, labels, log):
        if not labels.keys() & {"must_show", "must_fold", "max_rows"}:
            return
        rows = [squeeze(row) for row in self.tftail("--print", str(log)).stdout.splitlines()]
        for text in labels.get("must_show", []):
            self.assertIn(squeeze(text), "\n".join(rows))
        for text in labels.get("must_fold", []):
            self.assertIn(squeeze(text), squeeze(log.read_text()))
            self.assertNotIn(squeeze(text), "\n".join(rows))
        if "max_rows" in labels:
            self.assertLessEqual(len(rows), labels["max_rows"])

    def test_every_case_has_its_verdict(self):
        paths = sorted((SOURCE / "tests/cases").glob("*.expect.json"))
        self.assertGreater(len(paths), 40)
        for path in paths:
            with self.subTest(path.name):
                log = path.with_name(path.name.replace(".expect.json", ".log"))
                labels = json.loads(path.read_text())
                self.check(labels, self.json(str(log)))
                self.check_rows(labels, log)
