/** The examples under each command's --help. */
export const EXAMPLES = {
  grade: `
Examples:
  grade                                  your own workspace, against the live cluster
  grade --step 4                         only step 4
  grade --watch                          after each save, the score and the first thing to fix
  grade --step 2 --seed random           on new input
  grade --step 1,2 --code-only           your scripts, with no cluster
  grade work.zip --logs ./logs           a submitted directory or zip, against your logs
  grade work.zip --student ID --course-seed N     against that student's own logs
  grade work.zip --format json           a machine-readable result
  grade collect -o work.zip              pack your work for submission
  grade fuzz reducer reducer.py          property-test one program
  grade class download.zip -o graded     a whole class, from the LMS's download

Exit status: 0 all passed, 1 something failed, 2 could not grade.`,
  collect: `
Examples:
  grade collect -o work.zip              your workspace, its HDFS output and its jobs' history
  grade collect ~/lab -o work.zip        the same for scripts that you keep elsewhere`,
  fuzz: `
Examples:
  grade fuzz mapper mapper.py                            mapper2.py and crash_mapper.py work too
  grade fuzz counter mapper.py                           step 6's counter
  grade fuzz two-column-reducer reducer.py --seed random step 5's keys, on new input
  grade fuzz reducer reducer.py --runs 5000 --seed 7     more random cases
  grade fuzz combiner -- awk -f max.awk                  any command, in any language
  grade fuzz daily-mapper -- ruby daily.rb               step 5's mapper; step 7's is crash-mapper
  grade fuzz reducer mine.py --reference model.py --input records.txt     against a model, with no lab
  grade fuzz combiner sum.py --input records.txt --tolerance 1e-9         on your own floating-point values`,
  class: `
Examples:
  grade class submissions.zip -o graded --logs ./logs
  grade class submissions.zip -o graded --course-seed N --roster roster.csv
  grade class submissions.zip -o graded --gradebook canvas.csv --assignment 'Streaming lab'
  grade class -o graded --late-penalty 10 --drop-check 1.large-input

Run it again after a late submission: only what changed is graded.`,
  run: `
Examples:
  grade run -files map.py,reduce.py -mapper 'python3 map.py' -reducer 'python3 reduce.py' -input logs -output out
  grade run --step 5                     that step's job; prints the part files
  grade run --step 5 my-work -output out     with the scripts in my-work; keeps the part files

The programs run without a sandbox. A local run is not evidence of a job.
Exit status: 0 the job succeeded, 1 a task failed, 2 the job could not run.`,
  review: `
Examples:
  grade review graded                    print an address to open in a browser
  grade review graded --port 8040        a fixed port, for an SSH tunnel`,
  logs: `
Examples:
  grade logs -o /data/logs               the built-in dataset
  grade logs -o logs --seed 31337        private logs, from your own seed
  grade logs -o /data/logs --student ID --course-seed N     one student's own logs`,
  kit: `
Examples:
  grade kit -o kit --logs ./logs         the built-in lab, with your shared logs
  grade kit -o kit --no-logs             for per-student logs
  grade kit -o kit --lab my-lab --handout my-lab/handout.pdf`,
  selftest: `
Examples:
  grade selftest
  grade selftest --only reducer --seed 7
  grade selftest --lab my-lab                  a pipeline lab: also the mutants that its inputs do not catch
  grade selftest --lab my-lab --only cases     without the mutants`,
  init: `
Examples:
  grade init my-lab --solution model --input data/*.txt      one stage, such as mapper.py and reducer.py
  grade init my-lab --solution model --input a.txt --hidden b.txt --side-file stopwords.txt --order exact \\
    --command "mapred streaming -mapper 'python3 map.py' -reducer 'python3 sum.py'" \\
    --command "mapred streaming -mapper cat -reducer 'python3 top.py' -numReduceTasks 1"
  grade init my-lab                      a template with checks in JavaScript`,
};
