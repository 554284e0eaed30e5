// Derives cases that the step's validator accepts: common edge cases, and the constants of the student's source.
import { listCommands } from '../../runner/submission/pipeline-work.ts';
import type { Lines } from '../oracle/oracle.ts';
import { getSourceHints, type SourceHints } from '../search/source-hints.ts';
import {
  createHintValues,
  repeatLines,
  type LineEdit,
  listCommonValues,
  listEditGroups,
} from './mutations.ts';
import { deriveCase, type InputFile, type TestCase } from './test-case.ts';
import type { PipelineTester } from './tester.ts';

type FileTest = (lines: Lines) => Promise<boolean>;

const MAX_FILE_COUNT = 3;
/** For each source of values. A call of the validator costs as much as several tasks. */
const MAX_VALIDATOR_CALLS = 24;
const MAX_VARIANT_COUNT = 2;
const MAX_ENLARGED_LINES = 20_000;

/** Returns no case if the step has no validator. */
export async function listMutatedCases(tester: PipelineTester, base: TestCase): Promise<TestCase[]> {
  const { step, tools } = tester.spec;
  if (step.validator === undefined) return [];
  const isLegal: FileTest = (lines) => tools.isLegalFile(lines, base.isHidden);
  const files: InputFile[] = [];
  for (const file of base.files.filter(({ lines }) => lines.length > 0).slice(0, MAX_FILE_COUNT))
    if (await isLegal(file.lines)) files.push(file);
  const hints = await readSourceHints(tester, base);
  const replaceLines = (variants: readonly (Lines | undefined)[]): TestCase =>
    deriveCase(
      base,
      base.files.map((file) => ({ ...file, lines: variants[files.indexOf(file)] ?? file.lines })),
    );

  const cases: TestCase[] = [];
  for (const listValues of [listCommonValues, createHintValues(hints)]) {
    const variantsByFile = await Promise.all(
      files.map(({ lines }) => {
        const groups = listEditGroups(lines, listValues);
        if (listValues === listCommonValues)
          groups.unshift([{ index: lines.length >> 1, line: '' }], [{ index: 0, line: lines.at(-1) ?? '' }]);
        return applyLegalEdits(
          lines,
          groups,
          isLegal,
          Math.ceil(MAX_VALIDATOR_CALLS / Math.sqrt(files.length)),
        );
      }),
    );
    for (let index = 0; index < MAX_VARIANT_COUNT; index++) {
      const variants = variantsByFile.map((fileVariants) => fileVariants[index]);
      if (variants.some(Boolean)) cases.push(replaceLines(variants));
    }
  }
  const reversed = await Promise.all(files.map(({ lines }) => keepIfLegal(lines.toReversed(), isLegal)));
  if (reversed.some(Boolean)) cases.push(replaceLines(reversed));
  for (const lines of await listEnlargements(files[0]?.lines ?? [], hints, isLegal))
    cases.push({ ...replaceLines([lines]), isEnlarged: true });
  return cases;
}

async function readSourceHints(
  { student }: PipelineTester,
  { sideFiles, isHidden }: TestCase,
): Promise<SourceHints> {
  const programs = await Promise.all(
    listCommands(student.stages).map((argv) =>
      student.tasks.createProgram({ argv, environment: {}, sideFiles, isHidden }),
    ),
  );
  const constants = programs.map((program) => program.getConstants());
  return getSourceHints({
    getConstants: () => ({
      strings: constants.flatMap(({ strings }) => strings),
      numbers: constants.flatMap(({ numbers }) => numbers),
    }),
  });
}

/** Returns legal files with as many of the edits as `callCount` calls of `isLegal` can find. A rejected group is halved. */
async function applyLegalEdits(
  lines: Lines,
  groups: LineEdit[][],
  isLegal: FileTest,
  callCount: number,
): Promise<Lines[]> {
  // If lines must be unique, as with ids, an edit replaces its line. Otherwise it adds one.
  const canAppend = await isLegal([...lines, lines.at(-1) ?? '']);
  const applyEdits = (edits: readonly LineEdit[]): Lines => {
    const linesByIndex = new Map(edits.map(({ index, line }) => [index, line]));
    return canAppend
      ? [...lines, ...edits.map(({ line }) => line)]
      : lines.map((line, index) => linesByIndex.get(index) ?? line);
  };
  const accepted: LineEdit[] = [];
  for (let queue = groups, remaining = callCount; queue.length > 0 && remaining > 0;) {
    const batch = queue.slice(0, remaining);
    remaining -= batch.length;
    const verdicts = await Promise.all(batch.map((edits) => isLegal(applyEdits(edits))));
    accepted.push(...batch.filter((_, index) => verdicts[index]).flat());
    queue = batch
      .filter((edits, index) => !verdicts[index] && edits.length > 1)
      .flatMap((edits) => [edits.slice(0, edits.length >> 1), edits.slice(edits.length >> 1)]);
  }

  const variants: LineEdit[][] = [];
  for (const edit of accepted) {
    const variant = variants.find((edits) => canAppend || edits.every(({ index }) => index !== edit.index));
    if (variant) variant.push(edit);
    else variants.push([edit]);
  }
  const files = await Promise.all(
    variants.slice(0, MAX_VARIANT_COUNT).map((edits) => keepIfLegal(applyEdits(edits), isLegal)),
  );
  return files.filter((file) => file !== undefined);
}

/** Returns files with more lines than a number in the source, which may be the size of a buffer: with new keys, and without. */
async function listEnlargements(
  lines: Lines,
  { integers }: SourceHints,
  isLegal: FileTest,
): Promise<Lines[]> {
  const size = integers.findLast(
    (integer) => integer >= lines.length / 2 && integer >= 20 && 2 * integer < MAX_ENLARGED_LINES + 1,
  );
  if (size === undefined || lines.length === 0) return [];
  const files = await Promise.all(
    [0, 1, undefined].map((column) =>
      keepIfLegal(repeatLines(lines, lines.length + 2 * size + 1, column), isLegal),
    ),
  );
  return files.filter((file) => file !== undefined);
}

async function keepIfLegal(lines: Lines, isLegal: FileTest): Promise<Lines | undefined> {
  return (await isLegal(lines)) ? lines : undefined;
}
