"""--slurm, against stand-ins for scontrol and sacct that answer as the real ones do."""

import json
import os
import sys

from harness import CAUSE, CRASH, HEALTHY, PATIENCE, Case

RECORD = """\
JobId={id} {array}JobName=my run
   UserId=ada(1000) GroupId=ada(1000) MCS_label=N/A
   JobState={state} Reason={reason} Dependency=(null)
   NodeList={host}
   BatchHost={host}
   Command={home}/job.sh JobState=x
   WorkDir={home}
   StdErr={errors}
   StdIn=/dev/null
   StdOut={output}
   Power=

"""
SCONTROL = """\
#!/bin/sh
echo "$*" >>asked
cat answer 2>/dev/null && exit
cat complaint >&2
exit 1
"""
SACCT = """\
import sys
words = sys.argv
delimiter = words[words.index("--delimiter") + 1] if "--delimiter" in words else "|"
for row in ROWS:
    try:
        print(delimiter.join(row[field] for field in words[words.index("-o") + 1].split(",")))
    except KeyError as field:
        sys.exit(f"sacct: error: Invalid field requested: {field}")
"""


class Slurm(Case):
    def setUp(self):
        super().setUp()
        self.write("bin/scontrol", SCONTROL, 0o755)
        self.write("complaint", "slurm_load_jobs error: Invalid job id specified\n")
        self.accounts("echo 'Slurm accounting storage is disabled' >&2; exit 1")
        self.env["PATH"] = f"{self.home}/bin{os.pathsep}{self.env['PATH']}"

    def accounts(self, code):
        self.write("bin/sacct", f"#!/bin/sh\n{code}\n", 0o755)

    def account_for(self, *rows):
        """Accounts that know no other fields than the rows and the oldest Slurm have."""
        usual = {"JobIDRaw": "7", "JobID": "7", "User": "ada", "NodeList": "node01",
                 "WorkDir": str(self.home), "JobName": "my run"}
        self.write("sacct.py", f"ROWS = {[{**usual, **row} for row in rows]}\n{SACCT}")
        self.accounts(f'echo "$*" >>asked; exec {sys.executable} -S sacct.py "$@"')

    def record(self, state, output="slurm-7.out", errors=None, **more):
        fields = {"id": 7, "array": "", "reason": "None", "host": "node01", **more}
        return RECORD.format(state=state, home=self.home, output=self.home / output,
                             errors=self.home / (errors or output), **fields)

    def answer(self, *records):
        os.rename(self.home / self.write("answer.new", "".join(records)), self.home / "answer")

    def test_pending_then_running_then_ended(self):
        self.write("slurm-7.out", "left by another job\n")
        self.answer(self.record("PENDING", reason="Priority", host=""))
        viewer = self.start("--slurm", "7")
        self.wait_for_text("err", "pending: Priority")
        self.write("slurm-7.out", "begun\n")
        self.answer(self.record("RUNNING"))
        self.wait_for_text("out", "begun")
        self.append("slurm-7.out", CRASH)
        self.answer(self.record("FAILED"))
        self.assertEqual(viewer.wait(PATIENCE), 0)
        self.assertRegex(self.read("out"), f"(?s)^begun.*FAILED.*{CAUSE}")

    def test_the_final_state_decides_and_is_asked_for_once(self):
        self.write("slurm-7.out", HEALTHY)
        states = "COMPLETED", "FAILED", "TIMEOUT", "OUT_OF_MEMORY", "CANCELLED"
        for state in states:
            self.answer(self.record(state))
            verdict = self.json("--slurm", "7")
            self.assertEqual((verdict["outcome"], verdict["scheduler_state"], verdict["lines"]),
                             ("ok" if state == "COMPLETED" else "failed", state, 3))
        self.assertEqual(self.read("asked"), "show job 7\n" * len(states))

    def test_patterns_in_file_names(self):
        self.write("my run-0007.node01.out", HEALTHY)
        self.write("ada 100%.err", CRASH)
        self.answer(self.record("FAILED", "%x-%4j.%N.out", "%u 100%%.err"))
        self.assertEqual(self.json("--slurm", "7")["lines"], 10)

    def test_an_array_fails_if_any_task_does(self):
        self.write("7_1.out", HEALTHY)
        self.write("7_2.out", CRASH)
        self.answer(
            self.record("COMPLETED", "%A_%a.out", id=8, array="ArrayJobId=7 ArrayTaskId=1 "),
            self.record("FAILED", "%A_%a.out", array="ArrayJobId=7 ArrayTaskId=2 "))
        verdict = self.json("--slurm", "7")
        self.assertEqual((verdict["cause"]["headline"], verdict["lines"]), (CAUSE, 10))

    def test_an_arrays_tasks_are_a_run_each_and_the_failed_one_decides(self):
        def answer(*states):
            self.answer(*reversed([
                self.record(state, "%A_%a.out", id=7 + i, array=f"ArrayJobId=7 ArrayTaskId={i} ")
                for i, state in enumerate(states)]))

        def check(verdict):
            self.assertEqual([(run["file"][-7:], run["outcome"]) for run in verdict["runs"]], [
                ("7_0.out", "unknown"), ("7_2.out", "unknown"), ("7_1.out", "failed")])
            self.assertEqual((verdict["outcome"], verdict["cause"]["headline"]), ("failed", CAUSE))

        for i, text in enumerate(("loss=1\n", CRASH, "loss=2\n")):
            self.write(f"7_{i}.out", text)
        answer("RUNNING", "RUNNING", "RUNNING")
        waiting, screen = self.start("--json", "--slurm", "7"), self.screen("--slurm", "7")
        screen.expect("3 runs")
        answer("COMPLETED", "FAILED", "COMPLETED")
        self.assertEqual(waiting.wait(PATIENCE), 0)
        check(json.loads(self.read("out")))
        check(self.json("--slurm", "7"))
        screen.expect("Run 3 of 3: failed")

    def test_a_running_array_is_printed_once_and_judged_as_when_it_has_ended(self):
        def answer(*states):
            self.answer(*(
                self.record(state, "%a.out", id=7 + i, array=f"ArrayJobId=7 ArrayTaskId={i} ")
                for i, state in enumerate(states)))

        for last_state, last_words in ("FAILED", CRASH + "bye"), ("COMPLETED", "bye"):
            self.write("0.out", "first step 1 loss=0.75\n")
            self.write("1.out", "second step 1 loss=8\n")
            answer("RUNNING", "RUNNING")
            viewer = self.start("--print", "--slurm", "7")
            for name, line in ("0.out", "first step 2 loss=0.5"), ("1.out", "second step 2 loss=7"):
                self.append(name, line + "\n")
                self.wait_for_text("out", line)
            self.append("0.out", last_words)
            answer(last_state, "COMPLETED")
            self.assertEqual(viewer.wait(PATIENCE), 0)
            rows, summary = self.read("out").split("\n\n")
            self.assertEqual([rows.count(text) for text in ("first", "second", "bye")], [2, 2, 1])
            self.assertIn("2 runs", summary)
            self.assertEqual(summary, self.tftail("--summary", "--slurm", "7").stdout)

    def test_no_follow_does_not_wait(self):
        self.write("slurm-7.out", HEALTHY)
        self.answer(self.record("RUNNING"))
        self.assertEqual(self.json("--slurm", "7", "--no-follow")["outcome"], "running")

    def test_a_job_cancelled_before_it_began(self):
        self.answer(self.record("CANCELLED", host=""))
        self.assertEqual(self.json("--slurm", "7")["scheduler_state"], "CANCELLED")

    def test_the_accounts_remember_a_job_and_its_files(self):
        self.write("logs/7.log", HEALTHY)
        self.account_for({"State": "CANCELLED by 1000", "StdOut": "logs/%j.log", "StdErr": ""})
        verdict = self.json("--slurm", "7")
        self.assertEqual((verdict["scheduler_state"], verdict["lines"]), ("CANCELLED", 3))

    def test_older_accounts_leave_the_default_name(self):
        self.account_for({"State": "TIMEOUT"})
        self.refuses(["--slurm", "7"], "no longer says", "slurm-7.out")
        self.write("slurm-7.out", HEALTHY)
        self.assertEqual(self.json("--slurm", "7")["scheduler_state"], "TIMEOUT")

    def test_the_accounts_patterns(self):
        self.write("a|b.r2n07.03.2.s8FXJ.out", HEALTHY)
        self.write("%j.err", CRASH)
        self.account_for({"JobID": "5_13", "State": "FAILED", "JobName": "a|b", "Restarts": "2",
                          "NodeList": "r[2-3]n[07,09],gpu1", "SLUID": "s8FXJ",
                          "StdOut": "%x.%N.%2b.%r.%S.out", "StdErr": "\\%j.err"})
        self.assertEqual(self.json("--slurm", "5_13")["lines"], 10)

    def test_each_way_of_not_knowing_a_job_leads_to_the_accounts(self):
        self.write("slurm-7.out", HEALTHY)
        self.account_for({"State": "TIMEOUT"})
        for complaint in ("Job 7_0 not found\n", "scontrol: warning: an old setting\n"
                          "slurm_load_jobs error: Invalid job id specified\n"):
            self.write("complaint", complaint)
            self.assertEqual(self.json("--slurm", "7_0")["scheduler_state"], "TIMEOUT")
        self.write("bin/scontrol", "#!/bin/sh\necho Job 7_0 not found; exit 1\n")
        self.assertEqual(self.json("--slurm", "7_0")["scheduler_state"], "TIMEOUT")

    def test_a_database_that_is_down_is_not_a_forgotten_job(self):
        self.accounts("echo 'sacct: error: Problem talking to the database: refused' >&2; exit 1")
        self.refuses(["--slurm", "7"], "sacct failed", "database")

    def test_a_cluster_s_name_goes_to_both_commands(self):
        self.write("slurm-7.out", HEALTHY)
        self.account_for({"State": "COMPLETED"})
        self.assertEqual(self.json("--slurm", "7;east")["outcome"], "ok")
        self.assertRegex(self.read("asked"), r"\A-M east show job 7\n(-M east .* -j 7 .*\n)+\Z")
        for bad in "7;", "7;-x", "7;a b", ";east":
            self.refuses(["--slurm", bad], "job id")

    def test_a_held_job_says_why_it_waits(self):
        self.write("slurm-7.out", CRASH)
        for state in "RESV_DEL_HOLD", "EXPEDITING", "SPECIAL_EXIT":
            self.answer(self.record(state, reason="JobHeldUser", host=""))
            result = self.tftail("--print", "--no-follow", "--slurm", "7")
            self.assertIn(f"pending: {state}, JobHeldUser", result.stderr)
            self.assertEqual(CAUSE in result.stdout, state == "SPECIAL_EXIT")

    def test_a_job_that_another_cluster_took(self):
        self.answer(self.record("REVOKED", host=""))
        self.refuses(["--slurm", "7"], "another cluster", "7;CLUSTER")

    def test_components_need_no_logs_of_their_own(self):
        self.write("slurm-7.out", CRASH)
        self.account_for({"JobID": "7+0", "State": "FAILED"},
                         {"JobIDRaw": "8", "JobID": "7+1", "State": "CANCELLED"})
        self.assertEqual(self.json("--slurm", "7")["cause"]["headline"], CAUSE)
        self.answer(self.record("FAILED", array="HetJobId=7 HetJobOffset=0 "),
                    self.record("FAILED", "slurm-8.out", id=8, array="HetJobId=7 HetJobOffset=1 "))
        result = self.tftail("--summary", "--slurm", "7+1")
        self.assertIn(CAUSE, result.stdout)
        self.assertEqual((result.stderr, self.read("asked")[-11:]), ("", "show job 7\n"))

    def test_an_array_s_forgotten_failure_still_counts(self):
        self.write("7_1.out", CRASH)
        self.write("7_2.out", HEALTHY)
        self.answer(self.record("COMPLETED", "%A_%a.out", array="ArrayJobId=7 ArrayTaskId=2 "))
        self.assertEqual(self.json("--slurm", "7")["outcome"], "ok")
        files = {"StdOut": "%A_%a.out", "StdErr": ""}
        self.account_for({"JobID": "7_1", "State": "FAILED", **files},
                         {"JobID": "7_2", "State": "RUNNING", **files})
        verdict = self.json("--slurm", "7")
        self.assertEqual((verdict["scheduler_state"], verdict["lines"]), ("FAILED", 10))

    def test_a_controller_that_falters_is_asked_again(self):
        self.write("slurm-7.out", "begun\n")
        self.write("complaint", "Socket timed out on send/recv operation\n")
        self.refuses(["--slurm", "7"], "timed out")
        self.answer(self.record("RUNNING"))
        viewer = self.start("--slurm", "7")
        self.wait_for_text("out", "begun")
        (self.home / "answer").unlink()
        self.wait_for_text("err", "timed out")
        self.answer(self.record("COMPLETED"))
        self.assertEqual(viewer.wait(PATIENCE), 0)

    def test_a_forgotten_job_and_a_missing_slurm(self):
        self.refuses(["--slurm", "7"], "job 7", "forgotten")
        self.env["PATH"] = str(self.home / "tmp")
        self.refuses(["--slurm", "7"], "scontrol", "not on the PATH")
