import sys

current_word = None
total = 0
for line in sys.stdin:
    word, count = line.rstrip("\n").split("\t")
    if word != current_word:
        if current_word is not None:
            print(current_word, total, sep="\t")
        current_word = word
        total = 0
    total += int(count)
