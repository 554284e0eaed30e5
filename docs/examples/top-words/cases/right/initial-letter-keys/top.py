import heapq
import json
import os
import sys

entries = [(-count, word) for line in sys.stdin for word, count in json.loads(line.split("\t")[1]).items()]
for negated_count, word in heapq.nsmallest(int(os.environ["TOP_N"]), entries):
    print(word, -negated_count, sep="\t")
