"""The command line: options, file or command, the outputs, and the shells' completions."""

import re
import shlex
import shutil
import subprocess

from harness import BUILD, CAUSE, CRASH, HEALTHY, SOURCE, TFTAIL, Case

OPTIONS = re.findall(r'^OPTION\("(.*?)"', (SOURCE / "src/app/options.def").read_text(), re.M)
RULE = "rules:\n  - name: {name}\n    match: '^Loading the'\n    means: noise\n    tag: {tag}\n"


class Options(Case):
    def test_help_has_every_option_on_one_screen(self):
        text = self.tftail("--help").stdout
        self.assertLess(len(text.splitlines()), 24)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        for option in OPTIONS:
            self.assertIn(f"--{option} ", text)

    def test_version(self):
        self.assertRegex(self.tftail("--version").stdout, r"\Atftail \d+\.\d+\.\d+\n\Z")

    def test_bad_usage(self):
        self.write("a.log", HEALTHY)
        for line, part in [
            ("--frobnicate a.log", "--frobnicate"), ("a.log -x", "-x"), ("--log", "needs a FILE"),
            ("--json=yes a.log", "no value"), ("--color red a.log", "red"),
            ("--json --report a.log", "alone"), ("--explain x a.log", "line number"),
            ("--explain 99 a.log", "no line 99"), ("--merge --list a.log", "only one"),
            ("--follow --json a.log", "--print"), ("--jobs 3", "unexpected"),
            ("--attach latest", "named"), ("--attach --prune", "only one"),
            ("--slurm=-x", "job id"), ("--log b.log a.log", "command or a pipe"),
            ("missing.log", "missing.log: No such file"), ("a.log missing", "missing: No such"),
            ("logs/missing", "No such file"), ("--baseline missing.log a.log", "missing.log"),
            ("--rules missing.yaml a.log", "missing.yaml"), ("--theme plaid a.log", "plaid"),
        ]:
            with self.subTest(line):
                self.refuses(line.split(), part)

    def test_a_full_output_is_an_error(self):
        result = self.run_program(["sh", "-c", '"$0" --version >/dev/full', TFTAIL], 2)
        self.assertIn("cannot write", result.stderr)


class FileOrCommand(Case):
    def test_an_executable_log_is_read(self):
        for name, text in ("run", CRASH), ("a.out", "#!/bin/sh\ntouch ran\n" + CRASH):
            self.assertEqual(self.json("./" + self.write(name, text, 0o777))["exit"], None)
        self.assertFalse((self.home / "ran").exists())

    def test_no_shell_runs_a_log_that_is_named_after_its_script(self):
        for name in "job.sh.o123", "job.sh.e123.4", "train.py.1", "train.py-0412", "stdout":
            for start in "", "#!/bin/sh\n":
                self.write(name, start + "touch ran\n" + CRASH, 0o777)
                self.assertEqual(self.json("./" + name)["exit"], None, name)
        self.refuses(["--", "./" + self.write("a.log", "touch ran\n", 0o777)], "is a log",
                     status=126)
        self.assertFalse((self.home / "ran").exists())

    def test_a_forgotten_interpreter_is_named(self):
        self.write("train.py", "touch ran\n")
        self.refuses(["train.py", "--lr", "3"], "tftail python train.py", status=127)
        self.refuses(["./" + self.write("train.py", "touch ran\n", 0o777)], "python", status=126)
        self.assertFalse((self.home / "ran").exists())

    def test_an_assignment_is_explained(self):
        for word in "CUDA_VISIBLE_DEVICES=0", "HF_HOME=/data/hf.cache":
            self.refuses([word, "sh", "-c", "true"], word, "before tftail", status=127)
        self.assertIn(CAUSE, self.tftail(self.write("lr=0.1", CRASH), "--summary").stdout)

    def test_a_script_is_run(self):
        for name in "train", "train.e2e", "parse.log.sh":
            self.tftail("./" + self.write(name, "#!/bin/sh\nexit 4\n", 0o755), status=4)
        self.tftail("./" + self.write("plain.sh", "exit 5\n", 0o755), status=5)

    def test_a_folder_does_not_hide_a_command(self):
        self.write("sh/notes.log", HEALTHY)
        self.tftail("sh", self.write("go.sh", "exit 5"), status=5)
        self.tftail("sh", "-c", "exit 6", status=6)
        self.assertIn("Loading", self.tftail("sh", "--raw").stdout)

    def test_dashes_settle_it(self):
        self.write("false", HEALTHY)
        self.tftail("false")
        self.tftail("--", "false", status=1)

    def test_options_may_follow_files(self):
        self.assertIn('"schema"', self.tftail(self.write("a.log", CRASH), "--json").stdout)


class Outputs(Case):
    def test_each_output_names_the_cause_and_exits_0(self):
        self.write("a.log", CRASH)
        for words in [], ["--print"], ["--summary"], ["--json"], ["--report"]:
            self.assertIn(CAUSE, self.tftail(*words, "a.log").stdout)

    def test_raw_is_every_line(self):
        self.assertEqual(self.tftail("--raw", self.write("a.log", CRASH)).stdout, CRASH)
        self.assertEqual(self.tftail("--raw", "cat", "a.log").stdout, CRASH)

    def test_print_with_summary(self):
        self.write("a.log", CRASH)
        parts = [self.tftail(option, "a.log").stdout for option in ("--print", "--summary")]
        self.assertEqual(self.tftail("--print", "--summary", "a.log").stdout, "\n".join(parts))

    def test_colour(self):
        self.write("a.log", CRASH)
        self.assertNotIn("\x1b", self.tftail("a.log").stdout)
        for no_color, words, coloured in ("", [], True), ("1", [], False), \
                ("1", ["--color=always"], True), ("", ["--color", "never"], False):
            self.env["NO_COLOR"] = no_color
            terminal = self.screen("--print", *words, "a.log")
            self.assertEqual((terminal.status(), b"\x1b[" in terminal.raw), (0, coloured))

    def test_no_escape_gets_out_in_any_mode(self):
        evil = "\x1b]0;title\x07\x1b[2J\x9b6n"
        name = self.write(f"runs/{evil}.log", CRASH.replace("empty", evil) + evil + "\n")
        self.write("runs/other.log", HEALTHY)
        self.write("rules.yaml", RULE.format(name="mine", tag='"a\\e[2Jb"'))
        for words, status in ([name], 0), (["runs"], 0), ([evil + ".log"], 2), (["cat", name], 0):
            for mode in "--print", "--raw", "--summary", "--json", "--report", "--explain=1":
                result = subprocess.run(
                    [TFTAIL, "--rules=rules.yaml", "--color=always", mode, *words], cwd=self.home,
                    env=self.env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
                plain = re.sub(r"\x1b\[[\d;]*m", "", result.stdout + result.stderr)
                self.assertNotRegex(plain, "[\x00-\x08\x0b-\x1f\x7f-\x9f]", (mode, words))
                self.assertIn(result.returncode, (status, 2) if words == ["runs"] else (status,))

    def test_users_rules_are_read_and_the_command_lines_win(self):
        self.write("a.log", HEALTHY)
        self.write(".config/tftail/rules/mine.yaml", RULE.format(name="from-config", tag="one"))
        self.write("more.yaml", RULE.format(name="from-option", tag="two"))
        self.assertNotIn("Loading", self.tftail("a.log").stdout)
        self.assertIn("from-config", self.tftail("--explain", "1", "a.log").stdout)
        self.assertIn("from-option",
                      self.tftail("--rules", "more.yaml", "--explain", "1", "a.log").stdout)

    def test_a_baseline_folds_what_the_good_run_had_in_a_log_or_a_job(self):
        self.write("good.log", "Reading the shards\nWarming the cache\n")
        self.write("bad.log", "Reading the shards\nWarming the cache\nSomething new\n")
        for words in ["bad.log"], ["cat", "bad.log"]:
            text = self.tftail("--print", "--baseline", "good.log", *words).stdout
            self.assertIn("Something new", text)
            self.assertNotIn("Warming", text)


class Completions(Case):
    def need(self, shell):
        if not shutil.which(shell):
            self.skipTest(f"{shell} is not installed")

    def bash(self, *words):
        script = f"""
            . {shlex.quote(str(BUILD / "completions/tftail"))}
            _command_offset() {{ COMPREPLY=("command at $1"); }}
            COMP_WORDS=(tftail "$@") COMP_CWORD=$#
            _tftail; printf '%s\\n' "${{COMPREPLY[@]}}" """
        return sorted(self.run_program(["bash", "-c", script, "-", *words]).stdout.splitlines())

    def test_bash(self):
        self.need("bash")
        self.write("zebra.log")
        self.assertEqual(self.bash("--"), sorted(f"--{option}" for option in OPTIONS))
        self.assertEqual(self.bash("--color", "=", "a"), ["always", "auto"])
        self.assertIn("dark", self.bash("--theme", ""))
        self.assertEqual(self.bash("--baseline", "zeb"), ["zebra.log"])
        self.write("cats.log")
        self.assertEqual(self.bash("--compare", "cat"), ["cats.log"])
        self.assertEqual(self.bash("zebra.log", "--js"), ["--json"])
        self.assertEqual(self.bash("--log", "x", "cat", "--"), ["command at 3"])

    def test_zsh(self):
        self.need("zsh")
        shutil.copy(BUILD / "completions/_tftail", self.home / "tmp")
        self.write("tmp/_cat", "#compdef cat\ncompadd from-cat\n")
        self.write(".zshrc", "fpath=(~/tmp $fpath); autoload compinit; compinit -u; PS1=ready:\n")
        shell = self.terminal("zsh", "-d")
        shell.expect("ready:")
        shell.press("tftail --summ\t--color nev\tcat fro\t")
        shell.expect("tftail --summary --color never cat from-cat")
        self.write("cats.log")
        shell.press("\x15tftail --compare cat\t")
        shell.expect("tftail --compare cats.log")

    def fish(self, words):
        script = f"source $argv[1]; complete -C 'tftail {words}'"
        listed = self.run_program(["fish", "-c", script, BUILD / "completions/tftail.fish"]).stdout
        return sorted(line.split("\t")[0] for line in listed.splitlines())

    def test_fish(self):
        self.need("fish")
        self.write("cats.log")
        self.assertEqual(self.fish("--"), sorted(f"--{option}" for option in OPTIONS))
        self.assertIn("cat", self.fish("cat"))
        self.assertEqual(self.fish("--compare cat"), ["cats.log"])
        self.assertEqual(self.fish("--attach cat"), [])


class Period(Case):
    LOG = "".join(f"2025-03-01 10:0{n}:30,000 - INFO - {word}\n" for n, word in enumerate("abcd"))

    def test_since_and_until_limit_what_is_printed(self):
        wanted = "".join(self.LOG.splitlines(True)[1:3])
        limits = ["--print", "--since", "10:01", "--until=2025-03-01 10:02"]
        self.assertEqual(self.tftail(*limits, self.write("a.log", self.LOG)).stdout, wanted)
        self.assertEqual(self.tftail(*limits, "--raw", input=self.LOG.encode()).stdout, wanted)

    def test_a_limit_that_cannot_work_is_explained(self):
        log = self.write("a.log", "no time here\n")
        result = self.tftail("--print", "--since", "10:00", log)
        self.assertEqual(result.stdout, "no time here\n")
        self.assertIn("the log has no times", result.stderr)
        self.refuses(["--until", "noon", log], "--until takes a time", "noon")
        self.refuses(["--json", "--since", "10:00", log], "--print")
