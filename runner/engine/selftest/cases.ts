import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readUtf8File } from '../../config/files.ts';
import { hasPipelineSteps, isPipelineStep, type Lab } from '../../config/lab.ts';
import { YamlFile } from '../../config/yaml-file.ts';
import { createMemoryTree } from '../../files/tree-builder.ts';
import { createSubmission } from '../../submission/create-submission.ts';
import { openSubmission } from '../../submission/open-submission.ts';
import { readSubmissionFiles, type Submission } from '../../submission/submission.ts';
import schema from './cases.schema.json' with { type: 'json' };

/** A submission with an expected verdict, from a *.cases.yaml file. Its paths are absolute. */
export interface TestCase {
  /** The file that lists the case, relative to the cases directory. */
  source: string;
  name: string;
  why: string;
  submission?: string;
  files: Record<string, string>;
  passes: number[];
  fails: Record<string, string[]>;
}

type CaseEntry = Pick<TestCase, 'name' | 'why'> & Partial<TestCase>;

/** Reads the cases below `directory`, except those in a subdirectory with another lab's lab.yaml. */
export function readCases(directory: string, lab: Lab): TestCase[] {
  const paths = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  const otherLabPrefixes = paths
    .filter((path) => path.endsWith('/lab.yaml') && resolve(directory, path) !== resolve(lab.path))
    .map((path) => `${dirname(path)}/`);
  return paths
    .filter(
      (source) =>
        source.endsWith('.cases.yaml') && !otherLabPrefixes.some((prefix) => source.startsWith(prefix)),
    )
    .sort()
    .flatMap((source) => readCaseFile(join(directory, source), source, lab));
}

function readCaseFile(path: string, source: string, lab: Lab): TestCase[] {
  const yaml = new YamlFile(path, readUtf8File(path));
  const resolveExistingPath = (relative: string, ...keys: (string | number)[]): string => {
    const absolute = resolve(dirname(path), relative);
    if (!existsSync(absolute)) throw yaml.createErrorAtKey(keys, `expected a file at ${absolute}`);
    return absolute;
  };
  const entries = yaml.parseWithSchema<CaseEntry[]>(schema);
  entries.forEach((entry, index) =>
    validateCaseEntry(entry, lab, (keys, message) => yaml.createErrorAtKey([index, ...keys], message)),
  );
  return entries.map(({ submission, files = {}, passes = [], fails = {}, ...labels }, index) => ({
    ...labels,
    source,
    submission: submission && resolveExistingPath(submission, index, 'submission'),
    files: Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, resolveExistingPath(file, index, 'files', name)]),
    ),
    passes,
    fails,
  }));
}

function validateCaseEntry(
  { files = {}, passes = [], fails = {} }: CaseEntry,
  lab: Lab,
  createError: (keys: string[], message: string) => Error,
): void {
  const { config } = lab;
  // Other files are sibling modules. With only those, the case would grade the unchanged model solution.
  const [names, labFiles] = [Object.keys(files), Object.values(config.files)];
  // The commands of a pipeline step can use a file of any name.
  if (names.length > 0 && !hasPipelineSteps(lab) && !names.some((name) => labFiles.includes(name)))
    throw createError(['files'], `expected one of ${labFiles.join(', ')}, found ${names.join(', ')}`);

  for (const [key, steps] of Object.entries({ passes, fails: Object.keys(fails).map(Number) })) {
    const unknownStep = steps.find((step) => config.steps[step - 1] === undefined);
    if (unknownStep !== undefined)
      throw createError([key], `expected steps from 1 to ${config.steps.length}, found ${unknownStep}`);
  }
}

/** Merges the files of `solution`, the case's recording and the case's own files. Later ones take precedence. */
export async function createCaseSubmission(
  lab: Lab,
  solution: ReadonlyMap<string, Buffer>,
  testCase: TestCase,
): Promise<Submission> {
  const recorded =
    testCase.submission === undefined ? undefined : openSubmission(lab, { path: testCase.submission });
  // In a lab of pipeline steps, a case's directory is an entire solution.
  const baseFiles = recorded && lab.config.steps.every(isPipelineStep) ? [] : solution;
  const files = new Map([
    ...baseFiles,
    ...(recorded ? (await readSubmissionFiles(lab, recorded)).files : []),
  ]);
  for (const [name, path] of Object.entries(testCase.files)) files.set(name, readFileSync(path));
  const submission = createSubmission(lab, createMemoryTree(files), testCase.name);
  return recorded ? { ...submission, evidence: recorded.evidence, close: recorded.close } : submission;
}
