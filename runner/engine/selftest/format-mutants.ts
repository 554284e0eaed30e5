import type { Mutant } from './list-mutants.ts';
import type { MutantStatus, MutationReport } from './run-mutants.ts';

/** Returns the surviving mutants and the totals, as lines that are not escaped. */
export function formatMutationReport({ totalCount, results }: MutationReport): string[] {
  if (totalCount === 0) return ['No mutants: the commands name no source file of the model solution.'];
  const selectMutants = (expected: MutantStatus): Mutant[] =>
    results.filter(({ status }) => status === expected);
  const survivors = selectMutants('survived');
  const caughtCount = selectMutants('caught').length;
  const formatNote = (count: number, note: string): string[] => (count > 0 ? [`${note}: ${count}.`] : []);
  return [
    ...survivors.flatMap(formatMutant),
    `Mutants caught: ${caughtCount} of ${caughtCount + survivors.length}.`,
    ...formatNote(selectMutants('invalid').length, 'Not counted, because they cannot start'),
    ...formatNote(selectMutants('untested').length, 'Not tested, because the time limit was reached'),
    ...formatNote(totalCount - results.length, `Not tested without --mutants ${totalCount}`),
    ...(survivors.length > 0
      ? [
          'Each mutant above earns full marks. If its change is a defect, add input on which it changes the output.',
        ]
      : []),
  ];
}

function formatMutant({ path, lineNumber, before, after }: Mutant): string[] {
  const formatLine = (line: string): string =>
    Buffer.from(line, 'latin1').toString().trim() || '(line deleted)';
  return [`Not caught: ${path}:${lineNumber}`, `  - ${formatLine(before)}`, `  + ${formatLine(after)}`, ''];
}
