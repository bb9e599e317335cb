"""tftail(1) names every option, and each of its examples prints what it promises."""

import gzip
import os
import re
import time

from harness import CAUSE, SOURCE, TFTAIL, Case
from usage_test import OPTIONS

MANUAL = (SOURCE / "man/tftail.1").read_text().replace("\\-", "-")

NOISE = "This TensorFlow binary is optimized to use available CPU instructions."
STEPS = [f"step {step} loss=0.{100 - step}\n" for step in range(1, 31)]
TRACEBACK = f"""\
Traceback (most recent call last):
  File "train.py", line 7, in <module>
    fit(model)
{CAUSE}
"""
GOOD = f"Namespace(lr=0.01, batch_size=32)\n{NOISE}\n{''.join(STEPS)}val_acc=0.9\n"
BAD = GOOD.replace("0.01", "0.1").replace("acc=0.9", "acc=0.6") + "Skipping a shard\n" + TRACEBACK

# Stand-ins for the programs that the examples use. Under each launcher, rank 1 fails.
PROGRAMS = {
    "python": "cat good.log",
    "torchrun": "sed 's/^/[rank1]: /' runs/bad.log; exit 1",
    "srun": "sed 's/^/1: /' runs/bad.log; exit 1",
    "mpirun": "sed 's/^/[1,1]<stderr>:/' runs/bad.log; exit 1",
    "ssh": "cat runs/bad.log",
    "kubectl": "cat runs/bad.log",
    "sbatch": "echo 7",
    "scontrol": r"printf 'JobId=7\n JobState=FAILED BatchHost=a\n StdOut=%s\n' $PWD/runs/bad.log",
}

# What is expected is given whole, but for these: "..." is any lines, and "…" is any part of one.
FOLDED = f"""\
Namespace(lr=…, batch_size=32)
▸ 1 line   CPU
{''.join(STEPS[:3])}▸ 24 lines   steps 4-27
{''.join(STEPS[27:])}val_acc=…
"""
FOLDED_CRASH = f"""\
{FOLDED}Skipping a shard
▾ {CAUSE}
    train.py:7 in <module>
      fit(model)
"""
WENT_WELL = """
Outcome  ok (exit status 0, 33 lines…)
Why      The job exited with status 0.
Metrics  loss 0.7, val_acc 0.9
Log      …
"""
RANK_FAILED = {
    "status": 1,
    "stderr": f"\nOutcome  failed (exit status 1…)\nCause    {CAUSE} (line 35, rank 1)\n...\n"}

# For each example, its status, its standard output and error, and the files that it writes.
EXAMPLES = {
    "tftail python train.py --epochs 3": {"stdout": GOOD, "stderr": WENT_WELL},
    "tftail --jobs": {"stdout": "  JOB  OUTCOME …\n    1  ok …  python train.py --epochs 3\n"},
    "tftail --attach 1": {"stdout": FOLDED + WENT_WELL},
    "tftail --stacks 1": {
        "status": 2, "stderr": "tftail: no stacks were kept, and job 1 has ended\n"},
    "tftail python train.py > train.out": {"train.out": GOOD, "stderr": WENT_WELL},
    "tftail --log full.log python train.py > folded.log": {
        "full.log": GOOD, "folded.log": FOLDED + WENT_WELL},
    "tftail --summary bad.log.gz": {"stdout": f"""\
Outcome  failed (38 lines, 1 error)
Cause    {CAUSE} (line 35)
Where    train.py:7 in <module>
           fit(model)
Why      The traceback reaches the program's entry point, and nothing ran after line 38.
Metrics  loss 0.7, val_acc 0.6
"""},
    "tftail --report bad.log.gz > bug.md": {
        "bug.md": f"## Outcome: failed\n...\n```text\n{TRACEBACK}```\n...\n"},
    "tftail --baseline good.log bad.log.gz": {
        "stdout": f"▸ 33 lines   as in the baseline…\nSkipping a shard\n▾ {CAUSE}\n...\n"},
    "tftail --compare runs/": {"stdout": f"""\
run       outcome    val_acc    loss  lr
good.log  no errors   0.9000  0.7000  0.01
bad.log   failed      0.6000  0.7000  0.1   {CAUSE}
"""},
    "tftail --summary runs/ | grep failed": {
        "stdout": f"runs/bad.log: failed, loss 0.7: {CAUSE}\n"},
    "tftail --causes runs/": {
        "stdout": f"1 × {CAUSE}\n    …: bad.log\n\n1 of 2 jobs failed, from 1 cause.\n"},
    "tftail rank*.log": {
        "stdout": f"rank0.log: Namespace(lr=0.01…\n...\nrank1.log: ▾ {CAUSE}   rank 1\n...\n"},
    "tftail torchrun --nproc-per-node 8 train.py": {
        "stdout": "[rank1]: Namespace(…\n...\n", **RANK_FAILED},
    "tftail srun -l python train.py": {"stdout": "1: Namespace(…\n...\n", **RANK_FAILED},
    "tftail mpirun --tag-output -n 8 python train.py": {
        "stdout": "[1,1]<stderr>:Namespace(…\n...\n", **RANK_FAILED},
    'tftail --slurm "$(sbatch --parsable job.sh)"': {
        "stdout": f"{FOLDED_CRASH}\nOutcome  failed (…FAILED…)\nCause    {CAUSE} (…)\n...\n"},
    "ssh gpu-box tail -n +1 -F train.log | tftail": {"stdout": FOLDED_CRASH},
    "kubectl logs -f trainer-0 | tftail": {"stdout": FOLDED_CRASH},
    "tftail --explain 2 good.log": {"stdout": f"""\
{NOISE}
...
  Rule     tensorflow-cpu-features, which means noise (…)
...
  Result   folded as "CPU"
"""},
    "tftail --prune 30": {
        "stdout": "Removed 1 job that finished over 30 days ago, and kept 5 jobs.\n"},
}


def section(name):
    return re.search(rf"^\.SH {name}\n(.*?)^\.SH", MANUAL, re.M | re.S)[1]


def pattern_of(expected):
    pattern = re.escape(expected).replace(re.escape("...\n"), r"(?:.*\n)*").replace("…", ".*")
    return rf"\A{pattern}\Z"


class Manual(Case):
    def test_every_option_has_an_entry_and_every_entry_an_option(self):
        entries = re.findall(r"^\.TP\n.*?--([\w-]+)", section("OPTIONS"), re.M)
        self.assertEqual(sorted(entries), sorted(OPTIONS))

    def test_every_example_is_tried(self):
        examples = re.findall(r"^\.EX\n(.*?)^\.EE", section("EXAMPLES"), re.M | re.S)
        self.assertEqual("".join(examples).splitlines(), list(EXAMPLES))

    def test_the_examples_print_what_they_promise(self):
        self.set_scene()
        for example, expected in EXAMPLES.items():
            with self.subTest(example):
                if "--prune" in example:
                    self.make_old(job=1, days=31)
                texts = {"stdout": "", "stderr": "", **expected}
                result = self.run_program(["sh", "-c", example], texts.pop("status", 0))
                streams = {"stdout": result.stdout, "stderr": result.stderr}
                for place, text in texts.items():
                    found = streams[place] if place in streams else self.read(place)
                    self.assertRegex(found, pattern_of(text), f"in {place}:\n{found}")

    def set_scene(self):
        for name, code in PROGRAMS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{code}\n", 0o755)
        (self.home / "bin/tftail").symlink_to(TFTAIL)
        self.env["PATH"] = f"{self.home}/bin{os.pathsep}{self.env['PATH']}"
        for name in "good.log", "runs/good.log", "rank0.log":
            self.write(name, GOOD)
        for name in "runs/bad.log", "rank1.log":
            self.write(name, BAD)
        self.write("bad.log.gz", gzip.compress(BAD.encode()))

    def make_old(self, job, days):
        folder, then = self.jobs / str(job), int(time.time()) - days * 86400
        facts = re.sub(r"(?m)^(started|ended) .*", rf"\1 {then}000", self.read(folder / "job"))
        self.write(folder / "job", facts)
        for name in "job", "log":
            os.utime(folder / name, (then, then))
