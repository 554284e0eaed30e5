"""Print the TOP_N most frequent words."""

import os
import sys


def parse_record(line: str) -> tuple[str, int]:
    word, count = line.rstrip("\n").split("\t")
    return word, int(count)


def main() -> None:
    row_limit = int(os.environ["TOP_N"])
    records = [parse_record(line) for line in sys.stdin]
    records.sort(key=lambda record: -record[1])
    for word, count in records[:row_limit]:
        print(f"{word}\t{count}")


if __name__ == "__main__":
    main()
