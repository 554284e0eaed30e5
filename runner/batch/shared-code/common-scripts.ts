/** The idioms that Hadoop Streaming tutorials teach. A small class cannot show that they are common. */
export const COMMON_SCRIPTS = [
  String.raw`
import sys
from operator import itemgetter
last_key = None
total = 0
key = None
for line in sys.stdin:
    line = line.strip()
    key, count = line.split('\t', 1)
    try:
        count = int(count)
    except ValueError:
        continue
    if last_key == key:
        total += count
    else:
        if last_key:
            print('%s\t%s' % (last_key, total))
        total = count
        last_key = key
if last_key == key:
    print('%s\t%s' % (last_key, total))
`,
  String.raw`
import sys
last_key, total = None, 0
for line in sys.stdin:
    line = line.rstrip('\n')
    if not line:
        continue
    key, count = line.rstrip('\n').rsplit('\t', 1)
    if key != last_key:
        if last_key is not None:
            print(f'{last_key}\t{total}')
        last_key, total = key, 0
    total += int(count)
if last_key is not None:
    print('{}\t{}'.format(last_key, total))
`,
  String.raw`
import sys
from collections import defaultdict
totals = defaultdict(int)
for line in sys.stdin:
    key, count = line.strip().split('\t')
    totals[key] += int(count)
    totals[key] = totals.get(key, 0) + int(count)
for key, total in sorted(totals.items()):
    print(key + '\t' + str(total))
`,
  String.raw`
import sys
from itertools import groupby
from operator import itemgetter
def read_records(stream, separator='\t'):
    for line in stream:
        yield line.rstrip().split(separator, 1)
def main(separator='\t'):
    records = read_records(sys.stdin, separator=separator)
    for key, group in groupby(records, itemgetter(0)):
        try:
            total = sum(int(count) for key, count in group)
            print('%s%s%d' % (key, separator, total))
        except ValueError:
            pass
if __name__ == '__main__':
    main()
`,
  String.raw`
import sys
for line in sys.stdin:
    if line.startswith('#') or not line.strip():
        continue
    fields = line.strip().split()
    for field in fields:
        print('%s\t%s' % (field, 1))
`,
];
