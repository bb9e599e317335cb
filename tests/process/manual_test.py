"""tftail(1) names every option, and its examples work."""

import gzip
import os
import re

from harness import CAUSE, CRASH, HEALTHY, SOURCE, TFTAIL, Case
from usage_test import OPTIONS

MANUAL = (SOURCE / "man/tftail.1").read_text().replace("\\-", "-")

# Stand-ins for the programs that the examples use.
PROGRAMS = {
    "python": "cat good.log", "torchrun": "cat good.log", "srun": "cat good.log",
    "mpirun": "cat good.log", "ssh": "cat runs/bad.log", "kubectl": "cat runs/bad.log",
    "sbatch": "echo 7",
    "scontrol": r"printf 'JobId=7\n JobState=FAILED BatchHost=a\n StdOut=%s\n' $PWD/runs/bad.log",
}


def section(name):
    return re.search(rf"^\.SH {name}\n(.*?)^\.SH", MANUAL, re.M | re.S)[1]


class Manual(Case):
    def test_every_option_has_an_entry_and_every_entry_an_option(self):
        entries = re.findall(r"^\.TP\n.*?--([\w-]+)", section("OPTIONS"), re.M)
        self.assertEqual(sorted(entries), sorted(OPTIONS))

    def test_the_examples_run(self):
        for name, code in PROGRAMS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{code}\n", 0o755)
        (self.home / "bin/tftail").symlink_to(TFTAIL)
        self.env["PATH"] = f"{self.home}/bin{os.pathsep}{self.env['PATH']}"
        for name in "good.log", "runs/good.log", "rank0.log", "rank1.log":
            self.write(name, HEALTHY)
        self.write("runs/bad.log", CRASH)
        self.write("bad.log.gz", gzip.compress(CRASH.encode()))
        examples = "".join(re.findall(r"^\.EX\n(.*?)^\.EE", section("EXAMPLES"), re.M | re.S))
        self.assertIn("kubectl", examples)
        for example in examples.splitlines():
            with self.subTest(example):
                result = self.run_program(["sh", "-c", example])
                self.assertRegex(result.stderr, r"\A(\Z|\nOutcome)")
                text = self.read(example.split("> ")[1]) if "> " in example else result.stdout
                self.assertIn(CAUSE if re.search("bad|runs|ssh|kube|slurm", example) else " ", text)
