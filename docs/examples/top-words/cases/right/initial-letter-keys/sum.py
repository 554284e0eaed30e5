import json
import sys
from collections import Counter, defaultdict

groups = defaultdict(Counter)
for line in sys.stdin:
    initial, counts = line.split("\t")
    groups[initial].update(json.loads(counts))
for initial, counts in groups.items():
    print(initial, json.dumps(counts), sep="\t")
