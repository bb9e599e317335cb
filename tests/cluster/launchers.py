"""tftail with real launchers and a real Slurm. Run it through `make check-cluster`.

With KEEP_LOGS set to a folder, each launcher's output is copied there.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "process"))

from harness import CAUSE, PATIENCE, SOURCE, TFTAIL, Case, wait_until  # noqa: E402
from launcher_test import blamed_rank  # noqa: E402


class Cluster(Case):
    def setUp(self):
        super().setUp()
        self.env.update(MASTER_ADDR="127.0.0.1", MASTER_PORT="29500", GLOO_SOCKET_IFNAME="lo",
                        OMPI_MCA_oob_tcp_if_include="lo",
                        OMP_NUM_THREADS="1", SLURM_CONF=os.environ.get("SLURM_CONF", ""))
        shutil.copy(SOURCE / "tests/cluster/worker.py", self.home)

    def need(self, *programs):
        for program in programs:
            if not shutil.which(program):
                self.skipTest(f"{program} is not on the PATH")
            if program in ("srun", "sbatch") and not self.env["SLURM_CONF"]:
                self.skipTest("no private Slurm could be started")


class Launcher:
    """The same three mishaps under each launcher."""

    def check(self, mishap):
        self.need("torchrun", self.COMMAND[0])
        python = Path(shutil.which("torchrun")).with_name("python")
        command = [word.format(python=python) for word in self.COMMAND]
        result = subprocess.run([TFTAIL, "--json", *command, "worker.py", mishap], cwd=self.home,
                                env=self.env, stdin=subprocess.DEVNULL, capture_output=True,
                                timeout=3 * PATIENCE)
        if "KEEP_LOGS" in os.environ:
            Path(os.environ["KEEP_LOGS"], f"{command[0]}-{mishap}.log").write_bytes(self.log())
        verdict = json.loads(result.stdout)
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual((verdict["outcome"], blamed_rank(verdict)), ("failed", 2), verdict)

    def test_a_rank_raises(self):
        self.check("raise")

    def test_a_rank_is_killed(self):
        self.check("kill")

    def test_a_rank_hangs(self):
        self.check("hang")


class Torchrun(Launcher, Cluster):
    COMMAND = "torchrun --nproc-per-node 4 --master-addr 127.0.0.1 --tee 3".split()


class Mpirun(Launcher, Cluster):
    COMMAND = "mpirun --allow-run-as-root --oversubscribe --tag-output -n 4 {python}".split()


class Srun(Launcher, Cluster):
    COMMAND = "srun -l -n 4 --kill-on-bad-exit {python}".split()


class Batch(Cluster):
    def submit(self, script, *options):
        self.need("sbatch")
        return self.run_program(["sbatch", "--parsable", *options, "--wrap", script]).stdout.strip()

    def test_a_pending_job_is_awaited_and_its_files_followed(self):
        job = self.submit("echo begun; python3 -c \"raise ValueError('the batch is empty')\"",
                          "--hold", "-J", "my run", "-o", "%x-%8j.%N.out", "-e", "%u-%j.err")
        viewer = self.start("--slurm", job)
        self.wait_for_text("err", "pending: JobHeld")
        self.run_program(["scontrol", "release", job])
        self.assertEqual(viewer.wait(PATIENCE), 0)
        self.assertRegex(self.read("out"), f"(?s)begun.*FAILED.*{CAUSE}")

    def test_an_array_and_one_of_its_tasks(self):
        job = self.submit("echo task; exit $((SLURM_ARRAY_TASK_ID == 2))", "--array=1-3%2")
        whole, first = self.json("--slurm", job), self.json("--slurm", job + "_1")
        self.assertEqual((whole["outcome"], whole["lines"]), ("failed", 3))
        self.assertEqual((first["outcome"], first["lines"]), ("ok", 1))

    def test_an_array_is_printed_as_it_runs(self):
        self.write("hold")
        job = self.submit("echo task; while [ -e hold ]; do sleep 0.1; done; "
                          "exit $((SLURM_ARRAY_TASK_ID == 1))", "--array=1-2")
        viewer = self.start("--print", "--slurm", job)
        self.wait_for_text("out", "task")
        (self.home / "hold").unlink()
        self.assertEqual(viewer.wait(PATIENCE), 0)
        self.assertRegex(self.read("out"), r"Outcome +failed .*2 runs, 1 failed")

    def test_a_cancelled_job(self):
        job = self.submit("echo begun; sleep 600")
        self.wait_for_text(f"slurm-{job}.out", "begun")
        self.assertEqual(self.json("--slurm", job, "--no-follow")["outcome"], "running")
        self.run_program(["scancel", job])
        verdict = self.json("--slurm", job)
        self.assertEqual((verdict["outcome"], verdict["scheduler_state"]), ("failed", "CANCELLED"))

    def test_a_job_that_runs_out_of_time(self):
        job = self.submit("echo begun; sleep 600")
        self.wait_for_text(f"slurm-{job}.out", "begun")
        self.run_program(["scontrol", "update", f"JobId={job}", "EndTime=now+1"])
        self.wait_for_text(f"slurm-{job}.out", "TIME LIMIT")
        self.assertEqual(self.json("--slurm", job)["scheduler_state"], "TIMEOUT")

    def test_tftail_inside_a_batch_job_passes_on_usr1(self):
        self.job("signal.signal(signal.SIGUSR1, lambda *_: exit('saving')); mark('up'); gate('no')")
        job = self.submit(f"exec {TFTAIL} python3 job.py")
        self.wait_for_file("up")
        self.run_program(["scancel", "--batch", "--signal=USR1", job])
        self.wait_for_text(f"slurm-{job}.out", "saving")

    def test_an_unknown_job(self):
        self.need("sbatch")
        self.refuses(["--slurm", "999999"], "does not know job 999999")


class Checkpoints(Cluster):
    """Slurm sends SIGTERM to every process, and the trainer must get it once."""

    SCRIPTS = "exec {}", "exec {} 2>&1 > >(cat)", "trap : TERM; {}"

    def check(self, scripts, end):
        self.need("sbatch", "torchrun")
        python = Path(shutil.which("torchrun")).with_name("python")
        trainer = f"{python} {SOURCE}/tests/cluster/trainer.py"
        for first in range(0, 20, 5):
            jobs = {}
            for number in range(first, first + 5):
                script = scripts[number % len(scripts)].format(f"{TFTAIL} {trainer} {number}")
                self.write("job.sh", f"#!/bin/bash\n{script}\n")
                jobs[number] = self.run_program(["sbatch", "--parsable", "job.sh"]).stdout.strip()
            for number in jobs:
                self.wait_for_file(f"{number}.ready")
            for job in jobs.values():
                self.run_program(end(job))
            wait_until(lambda: not self.run_program(["squeue", "--noheader"]).stdout)
        self.assertEqual(sorted(int(path.stem) for path in self.home.glob("*.pt")), list(range(20)))

    def test_under_scancel(self):
        self.check([*self.SCRIPTS, "trap : TERM; srun {}"], lambda job: ["scancel", job])

    def test_at_the_time_limit(self):
        """Not under srun, whose task gets a second SIGTERM here even without tftail."""
        self.check(self.SCRIPTS,
                   lambda job: ["scontrol", "update", f"JobId={job}", "EndTime=now+1"])
