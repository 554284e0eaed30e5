// Runs a step's `generator` and `validator`. They are the instructor's programs, so they are not sandboxed.
import { availableParallelism } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { createConfigError } from '../../runner/config/lab-errors.ts';
import type { PipelineStepConfig } from '../../runner/config/lab.ts';
import type { CheckContext } from '../../runner/engine/check.ts';
import { findPython } from '../../runner/sandbox/tools.ts';
import { memoizeOnce } from '../../runner/utils/memoize.ts';
import { truncateText } from '../../runner/utils/text/escape.ts';
import type { Lines } from '../oracle/oracle.ts';
import { MAX_INPUT_BYTES, parseInput } from './lab-cases.ts';
import { encodeLatin1Lines, hashContent, type TestCase } from './test-case.ts';

const GENERATED_CASE_COUNT = 6;
const TIMEOUT_MS = 120_000;
/** The stderr of a validator that did not start, as opposed to one that rejected its input. */
const STARTUP_ERROR =
  /can't open file|cannot open|Cannot find module|^(Syntax|Indentation|ModuleNotFound|Name)Error\b/m;

const limitConcurrency = pLimit(availableParallelism());
/** Starts with the directory of the real interpreter, because a version manager's shim is many times slower. */
const getSearchPath = memoizeOnce(async () =>
  [dirname(await findPython()), process.env['PATH']].join(delimiter),
);

export class LabTools {
  private readonly stepIndex: number;

  constructor(
    private readonly step: PipelineStepConfig,
    private readonly context: CheckContext,
  ) {
    this.stepIndex = context.lab.config.steps.indexOf(step);
  }

  /** Returns the generator's cases, with the side files and variables of `first`, the first entry of `inputs`. */
  async generateCases(first: TestCase): Promise<TestCase[]> {
    const { generator, inputs } = this.step;
    if (generator === undefined) return [];
    const name = (first.files.length === 1 && !first.isHidden && first.files[0]?.name) || 'generated.txt';
    // A program could print the side files and variables of a hidden entry.
    const isHidden = first.isHidden && Object.keys({ ...inputs[0]?.sideFiles, ...inputs[0]?.env }).length > 0;
    const seeds = Array.from(
      { length: GENERATED_CASE_COUNT },
      (_, index) => this.context.search.seed + index,
    );
    return Promise.all(
      seeds.map(async (seed) => {
        const command = `${generator.trim()} ${seed}`;
        const lines = await this.context.computeShared(`generator ${command}`, async () => {
          const result = await this.runCommand(command, Buffer.of());
          if (result.exitCode !== 0)
            throw await this.createError('generator', `${command} to exit with 0`, result.errorText);
          return parseInput(result.stdout);
        });
        const source = { keys: ['generator'], description: `the output of ${command}` };
        return { ...first, origin: 'generator', source, files: [{ name, lines }], isHidden };
      }),
    );
  }

  /** Whether the validator accepts a file of `lines`. True if the step has none. */
  async isLegalFile(lines: Lines, isHidden: boolean): Promise<boolean> {
    const { validator } = this.step;
    if (validator === undefined) return true;
    const input = encodeLatin1Lines(lines);
    return this.context.computeShared(`validator ${this.stepIndex} ${hashContent(input)}`, async () => {
      const { exitCode, stderr, errorText } = await this.runCommand(validator, input);
      if (exitCode === 0) return true;
      if (exitCode !== undefined && exitCode !== 126 && exitCode !== 127 && !STARTUP_ERROR.test(stderr))
        return false;
      throw await this.createError(
        'validator',
        `${validator} to run`,
        isHidden ? 'It failed on hidden input.' : errorText,
      );
    });
  }

  async isLegalCase({ files, isHidden }: TestCase): Promise<boolean> {
    return (await Promise.all(files.map(({ lines }) => this.isLegalFile(lines, isHidden)))).every(Boolean);
  }

  private async runCommand(command: string, input: Buffer) {
    const env = { PATH: await getSearchPath(), PYTHONHASHSEED: '1', PYTHONDONTWRITEBYTECODE: '1' };
    const cwd = dirname(this.context.lab.path);
    const result = await limitConcurrency(() =>
      execa('/bin/sh', ['-c', command], {
        cwd,
        env,
        input,
        encoding: 'buffer',
        stripFinalNewline: false,
        reject: false,
        timeout: TIMEOUT_MS,
        maxBuffer: MAX_INPUT_BYTES,
      }),
    );
    const stderr = Buffer.from(result.stderr ?? []).toString();
    const errorText = truncateText(stderr.trim().split('\n').at(-1) || (result.shortMessage ?? ''), 300);
    return {
      exitCode: result.isMaxBuffer ? undefined : result.exitCode,
      stdout: Buffer.from(result.stdout ?? []),
      stderr,
      errorText,
    };
  }

  private createError(key: string, expectation: string, detail: string): Promise<Error> {
    return createConfigError(
      this.context.lab,
      ['steps', this.stepIndex, key],
      `expected ${expectation}. ${detail}`,
    );
  }
}
