# yaml-language-server: $schema=../runner/config/lab.schema.json
#
# To change points, limits, paths or job names, copy this file anywhere and pass it with --lab.
# "builtin:" names a file of the grader's own package, so the copy needs nothing beside it.
title: Aggregate access logs with Hadoop Streaming

workspace: /root/hdp/streaming
hdfs: /user/root/streaming

files:
  mapper: mapper.py
  reducer: reducer.py
  dailyMapper: mapper2.py
  crashMapper: crash_mapper.py
  shuffle: shuffle.json
  crashId: crash.txt
  report: report.md

# Directories are relative to `hdfs`.
jobs:
  status: { name: hdp-status, input: in, output: status }
  combined: { name: hdp-status-comb, input: in, output: status_comb }
  daily: { name: hdp-daily, input: in, output: daily }
  counted: { name: hdp-bad, input: in, output: bad }
  crashed: { name: hdp-crash, input: in, output: crash }
  rerun: { name: hdp-crash, input: in, output: crash-ok }

data:
  module: builtin:graders/data.ts
  folder: /data/logs
  files: [access-2026-03-01.log, access-2026-03-02.log, access-2026-03-03.log]
  # Generates the default data set, which is used if the directory does not exist.
  seed: 2026
  # The line counts differ, so a job's input record count identifies the logs that it read.
  lines: [2000, 2129, 2172]

# For each run of a student's program.
limits:
  cpuSeconds: 5
  wallSeconds: 20
  memoryMb: 512
  processes: 128
  outputMb: 32
  diskMb: 64

fuzz: builtin:graders/fuzz.ts
selftest: { solution: builtin:reference/solution, cases: builtin:fixtures }
recordedJobs: builtin:graders/recorded-jobs.txt

# `command` is the job that `grade run --step` runs on the logs.
steps:
  - title: The mapper
    grader: builtin:graders/step-1-mapper.ts
    points: { valid-lines: 4, broken-lines: 4, large-input: 2 }

  - title: The reducer
    grader: builtin:graders/step-2-reducer.ts
    points: { sums-by-key: 5, keys-are-text: 3, large-input: 2 }

  - title: Count by status on YARN
    grader: builtin:graders/step-3-status.ts
    command: mapred streaming -files {mapper},{reducer} -mapper 'python3 {mapper}' -reducer 'python3 {reducer}'
    points: { job-succeeded: 4, read-all-logs: 2, output-counts: 4 }

  - title: A combiner shrinks the shuffle
    grader: builtin:graders/step-4-combiner.ts
    command:
      mapred streaming -files {mapper},{reducer} -mapper 'python3 {mapper}' -reducer 'python3 {reducer}'
      -combiner 'python3 {reducer}'
    points:
      job-succeeded: 1
      read-all-logs: 1
      combiner-ran: 2
      output-counts: 2
      shuffle-json: 2
      combiner-laws: 2

  - title: Partition by date
    grader: builtin:graders/step-5-daily.ts
    command:
      mapred streaming -D stream.num.map.output.key.fields=2 -D mapreduce.partition.keypartitioner.options=-k1,1
      -files {dailyMapper},{reducer} -mapper 'python3 {dailyMapper}' -reducer 'python3 {reducer}'
      -partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner -numReduceTasks 2
    points:
      daily-mapper: 3
      two-column-keys: 2
      job-succeeded: 1
      job-settings: 1
      output-counts: 2
      dates-together: 1

  - title: Count broken lines
    grader: builtin:graders/step-6-counter.ts
    command: mapred streaming -files {mapper},{reducer} -mapper 'python3 {mapper}' -reducer 'python3 {reducer}'
    points: { still-maps: 1, raises-counter: 4, job-succeeded: 1, job-counter: 2, output-counts: 2 }

  - title: Fail a job and rerun it
    grader: builtin:graders/step-7-crash.ts
    command: mapred streaming -files {crashMapper},{reducer} -mapper 'python3 {crashMapper}' -reducer 'python3 {reducer}'
    points: { crashes-on-path: 3, crash-job-id: 1, crash-job-failed: 3, job-succeeded: 1, output-counts: 2 }

  - title: The report
    grader: builtin:graders/step-8-report.ts
    points: { headings: 3, sections-written: 3, shuffle-numbers: 4 }
