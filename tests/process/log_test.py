"""Logs as they are really stored, and as they change."""

import bz2
import contextlib
import gzip
import lzma
import os
import random
import resource
import shutil
import signal
import struct
import subprocess

from harness import BUILD, CAUSE, CRASH, PATIENCE, TFTAIL, Case

CLEAN = CRASH.encode()
LIBRARIES = {"gzip": "", "xz": "HAVE_LIBLZMA", "zstd": "HAVE_LIBZSTD", "bzip2": "HAVE_LIBBZ2"}
BUILT_IN = [name for name, macro in LIBRARIES.items()
            if f"#define {macro}" in (BUILD / "config.h").read_text()]
NOISE = random.Random(1).randbytes(20000)


def zstd(data):
    """One frame that holds one stored block."""
    return b"\x28\xb5\x2f\xfd\x00\x58" + struct.pack("<I", len(data) << 3 | 1)[:3] + data


def gist(verdict):
    cause = verdict["cause"]
    return (verdict["outcome"], verdict["lines"], verdict["metrics"], cause["headline"],
            cause["line"], cause["frame"])


class Stored(Case):
    def check_same_verdict(self, forms):
        clean = gist(self.json(self.write("clean.log", CLEAN)))
        for name, data in forms.items():
            with self.subTest(name):
                self.assertEqual(gist(self.json(self.write("other.log", data))), clean)
                self.assertEqual(gist(self.json(input=data)), clean)

    def test_encodings_and_line_ends(self):
        windows = "\ufeff" + CRASH.replace("\n", "\r\n")
        self.check_same_verdict({
            "CRLF": CLEAN.replace(b"\n", b"\r\n"),
            "UTF-8 with a BOM": windows.encode(),
            "UTF-16LE": windows.encode("utf-16-le"),
            "UTF-16BE": windows.encode("utf-16-be"),
            "lone surrogate": windows.replace("é", "\ud800").encode("utf-16-le", "surrogatepass"),
            "Latin-1": CRASH.encode("latin-1"),
            "NULs": b"\0" * 9000 + CLEAN,
            "no final newline": CLEAN[:-1],
        })

    def test_gzip(self):
        whole = gzip.compress(CLEAN)
        self.check_same_verdict({
            "whole": whole,
            "two members and padding": gzip.compress(CLEAN[:50]) + gzip.compress(CLEAN[50:])
            + b"\0" * 99,
            "cut short": whole[:-8],
            "twice": gzip.compress(whole),
            "of UTF-16": gzip.compress(CRASH.encode("utf-16")),
        })

    def test_other_compression(self):
        forms = {"zstd": zstd(CLEAN), "xz": lzma.compress(CLEAN), "bzip2": bz2.compress(CLEAN)}
        for name, data in forms.items():
            if name in BUILT_IN:
                self.check_same_verdict({name: data})
                self.assertEqual(self.tftail("--raw", input=data + data).stdout, CRASH * 2)
                start = data[:10 if name == "bzip2" else 8]
                self.refuses([self.write("cut", start)], "cut", name, "cut short")
            else:
                self.refuses([self.write("a.log", data)], name)

    def test_a_log_that_is_cut_short_gives_all_that_its_own_tool_recovers(self):
        dice = random.Random(2)
        text = "".join(f"step {n} loss={dice.random()}\n" for n in range(20000)).encode()
        for tool in filter(shutil.which, BUILT_IN):
            whole = subprocess.check_output([tool, "-1c"], input=text)
            for size in len(whole) // 2, len(whole) - 3:
                with self.subTest(tool=tool, size=size):
                    theirs = subprocess.run([tool, "-dc"], input=whole[:size], capture_output=True)
                    ours = self.tftail("--raw", self.write("a.log", whole[:size]))
                    self.assertGreater(len(theirs.stdout), len(text) // 4)
                    self.assertTrue(ours.stdout.encode().startswith(theirs.stdout))
                    self.assertTrue(text.startswith(ours.stdout.encode().rstrip()))
                    self.assertIn("cut short", ours.stderr)

    def test_long_logs_decode_exactly(self):
        text = "".join(f"línea {n} 😀\n" for n in range(60000))
        for data in gzip.compress(text.encode()), text.encode("utf-16"):
            self.assertTrue(self.tftail("--raw", self.write("a.log", data)).stdout == text)

    def test_damage_is_told(self):
        whole = gzip.compress(CLEAN)
        self.assertIn("cut short", self.tftail(self.write("a.gz", whole[:-20])).stderr)
        self.assertIn("damaged", self.tftail(self.write("a.gz", whole[:-8] + b"12345678")).stderr)
        self.assertEqual(self.tftail(self.write("a.gz", whole)).stderr, "")

    def test_empty(self):
        for words in [self.write("a.log")], [self.write("a.gz", gzip.compress(b""))], []:
            verdict = self.json(*words)
            self.assertEqual((verdict["outcome"], verdict["lines"]), ("unknown", 0))

    def test_binary_files_and_unknown_compression_are_named(self):
        header = b'{"weight": "%s"}' % (b"x" * 9000)
        self.refuses([self.write("a.bin", NOISE)], "a.bin", "binary")
        tensors = struct.pack("<Q", len(header)) + header + NOISE
        self.refuses([self.write("b.bin", tensors)], "binary")
        self.refuses([self.write("a.pt", b"PK\x03\x04" + CLEAN)], "a.pt", "zip")
        self.refuses([self.write("a.lz4", b"\x04\x22\x4d\x18" + CLEAN)], "a.lz4", "lz4")
        self.refuses([shutil.make_archive(self.home / "a", "gztar", self.home / "tmp")], "tar")
        self.refuses(["--json"], "stdin", "binary", input=NOISE)
        self.refuses(["/dev/zero"], "device")

    def test_an_error_after_binary_rubbish_is_found(self):
        self.assertEqual(self.json(self.write("a.log", NOISE + b"\n" + CLEAN))["cause"]["headline"],
                         CAUSE)

    def test_a_compression_bomb_is_refused(self):
        if shutil.disk_usage(self.home).free < 3 << 30:
            self.skipTest("needs 3 GiB of free disk")
        self.refuses([self.write("bomb.gz", gzip.compress(b"\n" * (8 << 20)) * 400)], "bomb.gz",
                     "100 times")

    def test_a_fifo_and_process_substitution(self):
        os.mkfifo(self.home / "fifo")
        viewer = self.start("--summary", "fifo")
        self.write("fifo", CLEAN)
        self.assertEqual(viewer.wait(PATIENCE), 0)
        self.assertIn(CAUSE, self.read("out"))
        self.write("a.log", CLEAN)
        self.assertIn(CAUSE, self.run_program(["bash", "-c", '"$0" <(cat a.log)', TFTAIL]).stdout)

    def test_a_file_as_standard_input(self):
        with open(self.home / self.write("a.log", CLEAN)) as file:
            self.assertEqual(self.json(stdin=file)["cause"]["file"], "stdin")

    def test_a_spool_has_no_name_even_while_in_use(self):
        viewer = self.start(stdin=subprocess.PIPE)
        with viewer.stdin:
            viewer.stdin.write(b"so far\n")
            viewer.stdin.flush()
            self.wait_for_text("out", "so far")
            self.assertEqual(os.listdir(self.home / "tmp"), [])
        self.assertEqual(viewer.wait(PATIENCE), 0)

    def test_a_spool_that_fills_the_disk_ends_with_a_message(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))
        self.refuses(["--json"], "TMPDIR", input=CLEAN * 9999, preexec_fn=small_disk)
        self.refuses([self.write("a.gz", gzip.compress(CLEAN * 9999))], "a.gz", "TMPDIR",
                     preexec_fn=small_disk)


class Following(Case):
    def follow(self, first="one\n", **more):
        self.write("a.log", first)
        viewer = self.start("--print", "--raw", "--follow", "a.log", **more)
        self.wait_for_text("out", "one\n")
        return viewer

    def move(self, old, new):
        (self.home / old).rename(self.home / new)

    def expect(self, *lines):
        self.wait_for_text("out", lines[-1] + "\n")
        self.assertEqual(self.read("out").split(), list(lines))

    def frozen(self, viewer):
        """Stops the viewer, so that all that is done next falls between two of its polls."""
        viewer.send_signal(signal.SIGSTOP)
        os.waitpid(viewer.pid, os.WUNTRACED)
        stack = contextlib.ExitStack()
        stack.callback(viewer.send_signal, signal.SIGCONT)
        return stack

    def test_growth(self):
        self.follow()
        self.append("a.log", "two\n")
        self.expect("one", "two")

    def test_a_file_that_appears_later(self):
        self.start("--follow", "a.log")
        self.wait_for_text("err", "waiting")
        self.write("a.log", "one\n")
        self.expect("one")

    def test_rotation_keeps_late_writes_to_the_old_file(self):
        with self.frozen(self.follow()):
            self.move("a.log", "a.log.1")
            self.append("a.log.1", "two\n")
            self.write("a.log", "three\n")
        self.expect("one", "two", "three")
        self.append("a.log.1", "four\n")
        self.expect("one", "two", "three", "four")

    def test_several_rotations_between_polls(self):
        with self.frozen(self.follow()):
            self.move("a.log", "a.log.3")
            self.write("a.log.2", "two\n")
            self.write("a.log.1", "three\n")
            self.write("a.log", "four\n")
        self.expect("one", "two", "three", "four")

    def test_rotation_by_copying_and_truncating(self):
        with self.frozen(self.follow()):
            self.append("a.log", "two\n")
            shutil.copy(self.home / "a.log", self.home / "a.log.1")
            self.write("a.log", "three\n")
        self.expect("one", "two", "three")

    def test_truncation_that_has_regrown_past_the_old_size(self):
        with self.frozen(self.follow()):
            self.write("a.log", "second\nattempt\n")
        self.expect("one", "second", "attempt")
        self.assertIn("truncated", self.read("err"))

    def test_a_deleted_file_that_comes_back(self):
        self.follow()
        (self.home / "a.log").unlink()
        self.wait_for_text("err", "gone")
        self.write("a.log", "two\n")
        self.expect("one", "two")

    def test_a_longer_copy_put_in_its_place_is_not_read_twice(self):
        self.follow()
        self.move(self.write("copy", "one\ntwo\n"), "a.log")
        self.expect("one", "two")

    def test_utf16_that_grows_in_the_middle_of_a_character(self):
        data = "one\n😀\n".encode("utf-16")
        self.follow(data[:-5])
        with open(self.home / "a.log", "ab") as file:
            file.write(data[-5:])
        self.expect("one", "😀")

    def write_at(self, offset, data):
        with open(self.home / "a.log", "r+b") as file:
            file.seek(offset)
            file.write(data)

    def test_a_compressed_log_that_grows(self):
        packer = lzma if "xz" in BUILT_IN else gzip
        first, second = packer.compress(b"one\n"), packer.compress(b"two\n")
        self.follow(first + second[:15])
        self.write_at(len(first), second)
        self.expect("one", "two")

    def test_a_hole_that_is_filled_later(self):
        self.follow()
        self.write_at(4 + 18, b"last\n")
        self.expect("one", "last")
        self.write_at(4 + 9, b"second-b\n")
        self.expect("one", "last", "second-b")
        self.write_at(4, b"second-a\n")
        self.expect("one", "last", "second-b", "second-a")
        self.append("a.log", "more\n")
        self.expect("one", "last", "second-b", "second-a", "more")
        self.assertIn("out of order", self.read("err"))

    def test_a_long_hole_far_from_both_ends(self):
        around, late = "line\n" * 1000, "late\n" * 100000
        self.follow("one\n" + around + "\0" * len(late) + around + "last\n")
        self.wait_for_text("out", "last\n")
        self.write_at(4 + len(around), late[:-5].encode() + b"stop\n")
        self.wait_for_text("out", "stop\n")
        self.assertEqual([self.read("out").count(word) for word in ("line", "late")], [2000, 99999])

    def test_a_hole_at_the_end_is_filled_in_place(self):
        viewer = self.follow("one\ntw" + "\0" * 9)
        with self.frozen(viewer):
            self.write_at(6, b"o\nthree-and-more\n")
        self.expect("one", "two", "three-and-more")
        self.assertEqual(self.read("err"), "")

    def test_late_lines_are_not_glued_to_an_unfinished_one(self):
        self.follow("one\n" + "\0" * 9 + "two\nunfinished")
        self.write_at(4, b"too-late\n")
        self.expect("one", "two", "unfinished", "too-late")

    def test_the_output_is_not_followed(self):
        self.write("a.log", "one\n")
        result = self.run_program(["sh", "-c", '"$0" --follow a.log >>a.log', TFTAIL], 2)
        self.assertIn("a.log is also the output", result.stderr)
        self.run_program(["sh", "-c", '"$0" --summary a.log >>a.log', TFTAIL])
        self.assertRegex(self.read("a.log"), r"\Aone\nOutcome")

    def test_following_ends_when_the_reader_goes(self):
        viewer = self.start("--follow", self.write("a.log", "one\n"), stdout=subprocess.PIPE)
        with viewer.stdout:
            self.assertEqual(viewer.stdout.readline(), b"one\n")
        self.assertEqual(viewer.wait(PATIENCE), 128 + signal.SIGPIPE)
