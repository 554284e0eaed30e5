"""Sum the counts of each key. Serves as both combiner and reducer."""

import sys
from itertools import groupby


def parse_record(line: str) -> tuple[str, int]:
    key, count = line.rstrip("\n").rsplit("\t", 1)
    return key, int(count)


def main() -> None:
    records = map(parse_record, sys.stdin)
    for key, group in groupby(records, key=lambda record: record[0]):
        total = sum(count for _, count in group)
        print(f"{key}\t{total}")


if __name__ == "__main__":
    main()
