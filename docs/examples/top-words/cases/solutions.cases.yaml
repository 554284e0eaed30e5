- name: top-words-in-mapper-combining
  why: 'The mapper emits one total per word at the end of its split.'
  submission: right/in-mapper-combining
  passes: [1]
- name: top-words-initial-letter-keys
  why: 'The intermediate key is the first letter and the value is a JSON object of counts.'
  submission: right/initial-letter-keys
  passes: [1]
- name: top-words-stable-sort
  why: 'top.py sorts by count only, which is right because its keys arrive sorted and the sort is stable.'
  submission: right/stable-sort
  passes: [1]
- name: top-words-counts-records
  why: 'sum.py counts records instead of adding values, so it is right only if the combiner never runs.'
  submission: wrong/counts-records
  fails: { 1: [combiner-changes-result] }
- name: top-words-reversed-ties
  why: 'Ties are in descending alphabetical order.'
  submission: wrong/reversed-ties
  fails: { 1: [unnamed] }
- name: top-words-hard-coded-stop-words
  why: 'The visible stop words are in the source and the side file is never read.'
  submission: wrong/hard-coded-stop-words
  fails: { 1: [unnamed] }
- name: top-words-hard-coded-limit
  why: 'top.py prints ten rows whatever TOP_N is.'
  submission: wrong/hard-coded-limit
  fails: { 1: [unnamed] }
- name: top-words-last-key-lost
  why: 'sum.py never prints its last key, which is outside the visible top ten with one reducer and no combiner.'
  submission: wrong/last-key-lost
  fails: { 1: [last-key-lost] }
