"""The list of jobs that tftail opens when it is given nothing, and running a job again."""

import os
import shutil
import signal

from harness import CAUSE, CRASH, Case, wait_until

CRASHING = f"print({CRASH!r}, end=''); exit(1)"
RESTING = "signal.signal(signal.SIGINT, signal.SIG_DFL); print('up'); gate('never')"
# What a job was given, less what differs from one run to the next.
REPORTING = """
status = dict(line.split(":", 1) for line in open("/proc/self/status"))
print("folder", os.getcwd(), os.environ.get("PWD", os.getcwd()), sys.argv[1:])
libcs_own = 3 << 31  # signals 32 and 33, which glibc's posix_spawn() leaves ignored
print("signals", status["SigBlk"].strip(), int(status["SigIgn"], 16) & ~libcs_own)
print("descriptors", sorted(os.listdir("/proc/self/fd")), [os.isatty(fd) for fd in range(3)])
print("flavour", os.environ.get("FLAVOUR"))
"""


class Listing(Case):
    def running(self, code):
        viewer = self.start("--pty", *self.job(code))
        self.wait_for_file("pid")
        return viewer

    def test_a_job_appears_is_attached_to_and_ends(self):
        screen = self.screen()
        screen.expect("No job has been recorded")
        self.running("print('step 5/10 loss=0.25'); print('resting'); gate('go')\n" + CRASHING)
        screen.expect("1 running")
        screen.expect("loss 0.25")
        screen.press("\r")
        screen.expect("resting")
        screen.press("q")
        screen.expect("1 running")
        self.write("go")
        screen.expect(CAUSE)
        screen.press("q")
        self.assertEqual((screen.status(), screen.modes()), (0, screen.modes_before))

    def test_interrupting_asks_first(self):
        for number, words in enumerate([["--pty"], []], 1):
            with self.subTest(words):
                self.start(*words, *self.job(RESTING))
                self.wait_for_text("out", "up")
                screen = self.screen()
                screen.expect("1 running")
                screen.press("\x03x")
                screen.press("D")
                screen.expect("Only a job that is over")
                self.assertNotIn("ended", self.read(self.jobs / str(number) / "job"))
                screen.press("\x03i")
                self.assertEqual(self.fact("signal", number), str(signal.SIGINT.value))

    def test_removing_takes_only_the_marked_jobs_and_no_file_of_the_users(self):
        self.tftail("--log", "kept.log", "echo", "one")
        self.tftail("--summary", "echo", "two")
        self.tftail("--summary", "echo", "three")
        screen = self.screen()
        screen.expect("3 ok")
        screen.press("mjmDn")
        screen.expect("2 marked")
        self.assertEqual(len(os.listdir(self.jobs)), 3)
        wait_until(lambda: not list(self.jobs.glob("*/socket")))
        screen.press("Dy")
        screen.expect("Removed 2 jobs")
        self.assertEqual((os.listdir(self.jobs), self.read("kept.log")), (["2"], "one\n"))
        screen.expect_no("marked")

    def test_a_job_of_the_first_release_gets_its_verdict(self):
        self.write(self.jobs / "1/job", "tftail-job 1\nhost h\ndirectory /w\nargument python\n"
                   "recorder 1\nstarted 1000\npid 2\nexit 0\nended 2000\n")
        self.write(self.jobs / "1/log", "step 1 loss=0.5\nstep 2 loss=nan\nstep 3 loss=nan\n")
        self.screen().expect("NaN")

    def test_a_host_that_keeps_failing_is_named(self):
        ecc = CRASH.replace(CAUSE, "RuntimeError: CUDA error: uncorrectable ECC error encountered")
        jobs = [("box7.example.org", "python", ecc), ("box7", "python", ecc),
                ("login", "srun", ecc + "srun: error: box7: task 0: Exited with exit code 1\n"),
                ("box7", "ssh", ecc), ("box7", "python", CRASH)]
        for number, (host, program, log) in enumerate(jobs, 1):
            self.write(self.jobs / f"{number}/job",
                       f"tftail-job 1\nhost {host}\ndirectory /w\nargument {program}\n"
                       "recorder 1\nstarted 1000\npid 2\nexit 1\nended 2000\n")
            self.write(self.jobs / f"{number}/log", log)
        for known_from in "the logs", "what was kept of them":
            with self.subTest(known_from):
                screen = self.screen()
                screen.expect("5 failed")
                screen.press("C")
                screen.expect("box7 had 3 of the 4 failures of hardware or the network")
                wait_until(lambda: len(list(self.jobs.glob("*/status"))) == len(jobs))

    def test_with_no_screen_it_is_bad_usage(self):
        self.env["TERM"] = "dumb"
        screen = self.screen()
        self.assertEqual(screen.status(), 2)
        screen.expect("--help")


class RunningAgain(Case):
    def test_it_gets_the_old_folder_and_arguments_and_the_present_environment(self):
        command = self.job(REPORTING) + ["two words", "$(touch oops)", "a\nb"]
        self.assertEqual(self.screen("--leave", "--name", "probe", *command).status(), 0)
        self.env["FLAVOUR"] = "lemon"
        screen = self.terminal("sh", "-c", 'cd tmp && exec "$0"', os.environ["TFTAIL"])
        screen.expect("probe")
        screen.press("Ay")
        screen.expect("flavour lemon")
        self.assertEqual((self.fact("exit", 2), self.fact("name", 2)), ("0", "probe"))
        self.assertEqual(self.log(2), self.log(1).replace(b"None", b"lemon"))
        screen.press("q")
        screen.expect("2 jobs")

    def test_from_its_own_screen_and_compared_with_the_last_try(self):
        chatter = "print('Reading the first part')\nprint('Reading the next part')\n"
        screen = self.screen(*self.job(chatter + CRASHING))
        screen.expect("A again")
        self.job(chatter + "print('mended')")
        screen.press("Ac")
        screen.expect("mended")
        screen.expect("baseline")
        screen.expect("A again")
        screen.press("Ay")
        self.fact("ended", 3)
        screen.expect("Reading the next part")
        screen.expect("A again")
        screen.press("q")
        self.assertEqual(screen.status(), 0)

    def test_it_is_recorded_beside_the_last_trys_log_or_in_its_place(self):
        os.mkdir(self.home / "v1.0")
        self.tftail("--log", "v1.0/full.log", "sh", "-c", "echo try $(ls v1.0 | wc -l)")
        screen = self.screen("--attach")
        for number in 2, 3:
            screen.expect("A again")
            screen.press("Ay")
            screen.expect(f"try {number}")
            self.assertEqual(self.read(f"v1.0/full.try{number}.log"), f"try {number}\n")
        self.assertEqual(self.read("v1.0/full.log"), "try 1\n")
        screen.expect("A again")
        shutil.rmtree(self.home / "v1.0")
        screen.press("Ay")
        self.fact("ended", 4)
        self.assertEqual(self.read("v1.0/full.log"), "try 1\n")

    def test_a_command_that_has_gone_is_told_of(self):
        self.tftail("./" + self.write("gone.sh", "#!/bin/sh\n", 0o755))
        (self.home / "gone.sh").unlink()
        screen = self.screen()
        screen.expect("A again")
        screen.press("Ay")
        screen.expect("cannot be run again: ./gone.sh")
        self.assertEqual(os.listdir(self.jobs), ["1"])
