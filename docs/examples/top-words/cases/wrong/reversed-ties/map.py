"""Emit `word TAB 1` for each word that is not in the stop word file."""

import re
import sys
from pathlib import Path

WORD_PATTERN = re.compile(r"[a-z]+")


def main() -> None:
    stop_words = set(Path(sys.argv[1]).read_text().split())
    for line in sys.stdin:
        for word in WORD_PATTERN.findall(line.lower()):
            if word not in stop_words:
                print(f"{word}\t1")


if __name__ == "__main__":
    main()
