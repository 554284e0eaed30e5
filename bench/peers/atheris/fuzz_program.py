"""Steps 1 and 2 as a differential Atheris target: fuzz_program.py ROLE SUBMISSION SOLUTION [LIBFUZZER_FLAG...].

The student's script runs in this process, instrumented for coverage, comparisons, string methods and regular
expressions. The fuzzer's bytes are the input's text, so traced comparisons can be copied into it. Lines that are
never graded are removed. Exit status 77 means that the output differed from the model solution's.
"""

import itertools
import os
import re
import sys
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path
from types import CodeType

import atheris

MISMATCH_EXIT_CODE = 77
MAX_COUNT = 10**12
MAX_SUM = 2**53 - 1
MAX_INPUT_BYTES = 4_000_000
# One run in this many is large. It is not instrumented, so that slow inputs do not fill the corpus.
LARGE_RUN_INTERVAL = 1000
LARGE_LINE_COUNT = 10_000
# Compiled before Atheris hooks `re`, so that only the programs' patterns guide it.
SIGN_PATTERN = re.compile("[-+_]")
NUMBER_PATTERN = re.compile("[1-9][0-9]{2,}")
INDENTED_COMMENT_PATTERN = re.compile(r"\s+#")
VALID_LINE_PATTERN = re.compile(r"(?!#)\s*(\S+\s+){8}[0-9]{3}\s+\S")
RECORD_PATTERN = re.compile(r"(\S(?:[^\t]*\S)?)\t([0-9]{1,13})")
LOG_LINE = '192.0.2.1 - - [01/Mar/2026:10:00:00 +0900] "GET /cart HTTP/1.1" 200 5120'
SEED_INPUTS = {
    "mapper": [
        *["=8200", "=6/cart", '=5"GET', "=0192.0.2.1", "=95120"],
        *[LOG_LINE, f'{LOG_LINE} "https://shop.example/" "Bot/1.0 (x; y)"', f"#{LOG_LINE}\n\nx\n{LOG_LINE}"],
    ],
    "reducer": ["200\t1", "200\t1\n200\t5\n404\t7", "a b\t0\nab\t123456789012\n한\t2"],
}


def is_graded_text(text: str) -> bool:
    return all(char in " \t" or unicodedata.category(char)[0] not in "CZ" for char in set(text))


def is_graded_log_line(line: str) -> bool:
    columns = line.split()
    status = columns[8] if len(columns) > 8 else ""
    digits = SIGN_PATTERN.sub("", status)
    is_ambiguous = digits.isdigit() and len(digits) >= 3 and not NUMBER_PATTERN.fullmatch(status)
    return not is_ambiguous and not INDENTED_COMMENT_PATTERN.match(line)


def expand_log_line(line: str) -> str:
    """Expands `=8404=6/a` to LOG_LINE with columns 8 and 6 replaced, so that most mutations keep a line valid."""
    if not line.startswith("="):
        return line
    replacements = {part[0]: part[1:] for part in line.split("=") if part}
    return " ".join(replacements.get(str(index), column) for index, column in enumerate(LOG_LINE.split()))


def select_log_lines(lines: list[str]) -> list[str]:
    selected = [line for line in map(expand_log_line, lines) if is_graded_log_line(line)]
    return selected if any(map(VALID_LINE_PATTERN.match, selected)) else [*selected, LOG_LINE]


def select_records(lines: list[str]) -> list[str]:
    matches = (RECORD_PATTERN.fullmatch(line) for line in lines)
    records = [(match[1], min(int(match[2]), MAX_COUNT)) for match in matches if match]
    if sum(count for _, count in records) > MAX_SUM:
        return []
    return [f"{key}\t{count}" for key, count in sorted(records, key=lambda record: record[0])]


def build_input(data: bytes, min_line_count: int, select_lines: Callable[[list[str]], list[str]]) -> bytes:
    """Returns the graded lines of `data`, repeated to at least `min_line_count` lines if they fit MAX_INPUT_BYTES."""
    lines = [line for line in data.decode(errors="ignore").split("\n") if is_graded_text(line)]
    repeat_count = min(min_line_count // max(1, len(lines)) + 1, MAX_INPUT_BYTES // (len(data) + 1))
    return "".join(f"{line}\n" for line in select_lines(lines * repeat_count)).encode()


def run_script(code: CodeType, stdin: bytes) -> list[bytes] | None:
    """Returns the sorted stdout lines, or None after a crash. Real descriptors keep child processes working."""
    saved_descriptors = [os.dup(descriptor) for descriptor in range(3)]
    for descriptor in range(3):
        memory_file = os.memfd_create("stream")
        os.dup2(memory_file, descriptor)
        os.close(memory_file)
    os.pwrite(0, stdin, 0)
    streams = [open(fd, mode, encoding="utf-8", closefd=False) for fd, mode in enumerate("rww")]
    sys.stdin, sys.stdout, sys.stderr = streams
    sys.argv = [code.co_filename]
    try:
        exec(code, {"__name__": "__main__", "__file__": code.co_filename})
        has_crashed = False
    except SystemExit as error:
        has_crashed = error.code not in (None, 0)
    except Exception:
        has_crashed = True
    for stream in [sys.stdout, *streams]:
        stream.close()
    stdout = os.pread(1, os.fstat(1).st_size, 0)
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    for descriptor, saved_descriptor in enumerate(saved_descriptors):
        os.dup2(saved_descriptor, descriptor)
        os.close(saved_descriptor)
    return None if has_crashed else sorted(stdout.splitlines())


def main() -> None:
    role, submission, solution, *flags = sys.argv[1:]
    student_code, model_code = (
        compile(Path(directory, f"{role}.py").read_bytes(), f"{directory}/{role}.py", "exec")
        for directory in (submission, solution)
    )
    for hook in ("RegEx", "str"):
        atheris.enabled_hooks.add(hook)
    instrumented_code = atheris.patch_code(student_code, True)
    select_lines = select_log_lines if role == "mapper" else select_records
    run_numbers = itertools.count(1)

    def test_input(data: bytes) -> None:
        is_large = next(run_numbers) % LARGE_RUN_INTERVAL == 0
        stdin = build_input(data, LARGE_LINE_COUNT if is_large else 0, select_lines)
        code = student_code if is_large else instrumented_code
        if stdin and run_script(code, stdin) != run_script(model_code, stdin):
            os._exit(MISMATCH_EXIT_CODE)

    sys.path.insert(0, submission)
    os.chdir(tempfile.mkdtemp(dir="."))
    Path("corpus").mkdir()
    for index, text in enumerate(SEED_INPUTS[role]):
        Path("corpus", str(index)).write_bytes(text.encode())
    atheris.Setup([sys.argv[0], "corpus", *flags], test_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
