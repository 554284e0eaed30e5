"""Emit `initial TAB counts` for each word that is not in the stop word file."""

import json
import re
import sys
from pathlib import Path

WORD_PATTERN = re.compile(r"[a-z]+")


def main() -> None:
    stop_words = set(Path(sys.argv[1]).read_text().split())
    for line in sys.stdin:
        for word in WORD_PATTERN.findall(line.lower()):
            if word not in stop_words:
                print(word[0], json.dumps({word: 1}), sep="\t")


if __name__ == "__main__":
    main()
