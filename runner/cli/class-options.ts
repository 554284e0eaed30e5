import type { Command } from 'commander';

/** The options of `grade class` that have no effect unless it grades a download. */
const GRADING_OPTIONS = /^--(?:step|code-only|logs|seed|course-seed|lab|roster|prune|starter)$/;

export function appendValue(value: string, previousValues: string[] = []): string[] {
  return [...previousValues, value];
}

export function rejectGradingOptionsWithoutDownload(command: Command): void {
  const option = command.options.find(
    (candidate) =>
      GRADING_OPTIONS.test(candidate.long ?? '') &&
      command.getOptionValueSource(candidate.attributeName()) === 'cli',
  );
  if (option && command.args.length === 0)
    command.error(`error: ${option.long} requires the path of a download`);
}
