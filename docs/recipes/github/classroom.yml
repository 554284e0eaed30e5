# Classroom takes points only from a workflow and a job with exactly these names.
# A student can read everything that this workflow can, repository secrets included. Never give it a seed or the course seed.
name: Autograding Tests
on: [push, workflow_dispatch]
permissions:
  actions: read
  contents: read

env:
  # The URL of grader.tgz from `grade kit`. Never the grader's repository, which has the model solution.
  GRADER: https://example.edu/kit/grader.tgz

jobs:
  run-autograding-tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Install the grader
        run: npm install --prefix "$RUNNER_TEMP" "$GRADER"

      - name: Grade
        id: lab
        run: |
          cd "$RUNNER_TEMP"
          PATH="$PWD/node_modules/.bin:$PATH"
          chmod go-rwx . "$GITHUB_WORKSPACE"
          # The runner's own user may not create namespaces, so root is needed to isolate a student's programs.
          # A failed check gives exit status 1. The step fails only if there is no result.
          result=$(sudo env PATH="$PATH" grade "$GITHUB_WORKSPACE" --logs "$GITHUB_WORKSPACE/logs" --format github) || test -n "$result"
          echo "result=$(base64 --wrap=0 <<<"$result")" >>"$GITHUB_OUTPUT"

      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          LAB_RESULTS: ${{ steps.lab.outputs.result }}
        with:
          runners: lab
