import re
import sys
from collections import Counter

with open(sys.argv[1]) as stream:
    stop_words = {line.strip() for line in stream}
counts = Counter(re.findall("[a-z]+", sys.stdin.read().lower()))
for word, count in counts.most_common():
    if word not in stop_words:
        print(word, count, sep="\t")
