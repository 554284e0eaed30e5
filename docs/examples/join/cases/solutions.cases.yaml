- name: join-awk
  why: 'Both programs are awk, and the reducer prints in hash-table order at the end.'
  submission: right/awk
  passes: [1]
- name: join-node-json
  why: 'Node programs with a prefixed key and JSON values.'
  submission: right/node-json
  passes: [1]
- name: join-in-mapper-combining
  why: 'The mapper emits one list of orders per customer and split.'
  submission: right/in-mapper-combining
  passes: [1]
- name: join-one-order-list
  why: "The reducer keeps one list of orders per customer, so all of a customer's orders must be in one split."
  submission: wrong/one-order-list
  fails: { 1: [keeps-state-between-splits] }
- name: join-left-row-first
  why: "The reducer assumes that the customer row precedes that customer's orders."
  submission: wrong/left-row-first
  fails: { 1: [relies-on-value-order] }
- name: join-table-from-id-prefix
  why: 'The mapper infers the table from the id prefix of the visible input instead of the file name.'
  submission: wrong/table-from-id-prefix
  fails: { 1: [unnamed] }
- name: join-last-key-lost
  why: 'The reducer never prints its last key, which on the visible input with one reducer is an unknown customer.'
  submission: wrong/last-key-lost
  fails: { 1: [last-key-lost] }
- name: join-stale-name
  why: "The name is not reset between keys, so an unknown customer's order gets the previous customer's name."
  submission: wrong/stale-name
  fails: { 1: [unnamed] }
