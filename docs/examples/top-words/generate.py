"""Print one legal input file for the seed in the last argument."""

import random
import sys

WORDS = "the and of apple Apple birch cedar CEDAR elm fig hazel larch maple oak pine rowan willow yew".split()
SEPARATORS = [" ", " ", " ", ", ", ". ", "-", " 42 "]


def main() -> None:
    generator = random.Random(sys.argv[-1])
    for _ in range(generator.randint(5, 25)):
        words = generator.choices(WORDS, k=generator.randint(0, 8))
        print("".join(word + generator.choice(SEPARATORS) for word in words).rstrip())


if __name__ == "__main__":
    main()
