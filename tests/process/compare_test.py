"""--compare, and comparing the marked rows of a list."""

import json

from harness import CAUSE, CRASH, Case


def training(lr, *scores):
    return f"Namespace(lr={lr}, seed=1, hub_token='abcdefgh{lr}')\n" + "".join(
        f"epoch {epoch} loss={1 / epoch:.2f} val_acc={score}\n"
        for epoch, score in enumerate(scores, 1))


class Comparing(Case):
    def setUp(self):
        super().setUp()
        self.write("sweep/1.out", training(0.1, 0.5, 0.6))
        self.write("sweep/1.err", CRASH)
        self.write("sweep/2.out", training(0.01, 0.9, 0.7))
        self.write("sweep/3.out", training(0.001, 0.7, 0.8))

    def test_the_table_has_a_row_for_each_job_best_first(self):
        self.assertEqual(self.tftail("--compare", "sweep").stdout.splitlines(), [
            "run          outcome    val_acc    loss  lr",
            "2.out        no errors   0.9000  0.5000  0.01",
            "3.out        no errors   0.8000  0.5000  0.001",
            f"1.{{err,out}}  failed      0.6000  0.5000  0.1    {CAUSE}"])

    def test_ties_go_by_name_whatever_the_order_of_the_operands(self):
        self.write("run10.log", "Namespace(depth=2, width=8)\nepoch 1 val_acc=0.5 loss=0.1\n")
        self.write("run9.log", "Namespace(width=4, depth=3)\nepoch 1 val_acc=0.5 loss=0.1\n")
        for logs in ("run10.log", "run9.log"), ("run9.log", "run10.log"):
            self.assertEqual(self.tftail("--compare", *logs).stdout.splitlines(), [
                "run        outcome    val_acc    loss  width  depth",
                "run9.log   no errors   0.5000  0.1000  4      3",
                "run10.log  no errors   0.5000  0.1000  8      2"])

    def test_a_list_begins_with_the_settings_that_the_comparison_finds_to_differ(self):
        for name, flag in ("a", ", amp=True"), ("b", ", amp=True"), ("c", ""):
            self.write(f"flags/{name}.log", f"Namespace(lr=0.1, depth=2{flag})\nepoch 1 loss=0.1\n")
        self.assertEqual(self.tftail("--compare", "flags").stdout.split()[:5],
                         ["run", "outcome", "loss", "amp", "a.log"])
        self.screen("flags").expect("best loss   amp")

    def test_json_has_each_runs_settings_and_no_secret(self):
        lines = self.tftail("--compare", "--json", "sweep/3.out", "sweep/2.out").stdout.splitlines()
        runs = [json.loads(line) for line in lines]
        self.assertEqual([(run["place"], run["file"], run["best"]["value"]) for run in runs],
                         [(1, "sweep/2.out", 0.9), (2, "sweep/3.out", 0.8)])
        self.assertEqual(runs[0]["settings"], {"lr": 0.01, "seed": 1, "hub_token": "[masked]"})

    def test_files_of_metrics_are_compared_like_logs(self):
        self.write("history.csv", "epoch,loss,val_acc\n0,0.9,0.5\n1,0.4,0.95\n")
        rows = self.tftail("--compare", "sweep/2.out", "history.csv").stdout.splitlines()
        self.assertEqual([row.split()[0] for row in rows], ["run", "history.csv", "sweep/2.out"])

    def test_a_log_that_cannot_be_read_is_named_and_the_rest_are_compared(self):
        result = self.tftail("--compare", "sweep/2.out", "lost.log", status=2)
        self.assertIn("lost.log", result.stderr)
        self.assertIn("sweep/2.out", result.stdout)

    def test_options_that_make_no_sense_with_it_are_refused(self):
        self.refuses(["--compare"], "needs logs")
        self.refuses(["--compare", "--report", "sweep"], "--compare")
        self.refuses(["--compare", "--metrics", "m.csv", "sweep"], "--metrics")

    def test_the_best_is_one_key_away_and_logs_are_followed(self):
        screen = self.screen("--compare", "sweep")
        screen.expect("3 runs")
        screen.press("\r")
        screen.expect("lr=0.01,")
        screen.press("q")
        screen.expect("Runs by their best val_acc")
        self.append("sweep/3.out", "epoch 3 loss=0.2 val_acc=0.99\n")
        screen.expect("0.9900")
        screen.press("\r")
        screen.expect("lr=0.001,")
        screen.press("qq")
        self.assertEqual((screen.status(), screen.modes()), (0, screen.modes_before))

    def test_a_log_that_is_still_empty_takes_part(self):
        self.write("queued.log")
        screen = self.screen("--compare", "sweep/2.out", "queued.log")
        screen.expect("2 runs")
        self.append("queued.log", training(0.5, 0.1, 0.2))
        screen.expect("0.2000")

    def test_marked_rows_are_compared_and_the_list_comes_back(self):
        screen = self.screen("sweep")
        screen.expect("1 failed")
        screen.press("gmmc")
        screen.expect("2 runs")
        screen.press("q")
        screen.expect("3 jobs")
        screen.press("q")
        self.assertEqual(screen.status(), 0)

    def test_recorded_jobs_are_compared_by_their_commands_too(self):
        for depth in "4", "8":
            job = self.job("print('epoch 1 loss=0.' + sys.argv[-1])")
            self.tftail("--summary", *job, "--depth", depth)
        screen = self.screen()
        screen.expect("2 ok")
        screen.press("c")
        screen.expect("Runs by their best loss")
        screen.expect("0.8000  8")
        screen.expect("8 (job 2)")
