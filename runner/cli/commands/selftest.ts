import { loadLab } from '../../config/load-lab.ts';
import type { CaseResult } from '../../engine/selftest/compare-result.ts';
import { formatMutationReport } from '../../engine/selftest/format-mutants.ts';
import { formatRates } from '../../engine/selftest/rates.ts';
import { runSelftest, type SelftestOptions } from '../../engine/selftest/run-selftest.ts';
import { renderText } from '../../reporters/text/render-text.ts';
import { getStdoutStyle } from '../../reporters/text/style.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';

export async function run(options: SelftestOptions & { lab?: string; verbose?: boolean }): Promise<number> {
  const { caseResults, hasCases, mutationReport } = await runSelftest(await loadLab(options.lab), options);
  const mismatches = caseResults.flatMap(({ mismatches }) => mismatches);
  const displayedResults = caseResults.filter(({ mismatches }) => options.verbose || mismatches.length > 0);
  const modelVerdict = `The model solution ${mismatches.length === 0 ? 'passes' : 'does not pass'}.`;
  const lines = [
    ...displayedResults.map(formatCaseResult),
    ...(hasCases ? formatRates(caseResults) : [modelVerdict]),
    ...(mutationReport ? ['', ...formatMutationReport(mutationReport).map(escapeControlCharacters)] : []),
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
  if (mismatches.some(({ kind }) => kind === 'error')) return 2;
  return mismatches.length > 0 ? 1 : 0;
}

function formatCaseResult({ testCase, mismatches, result }: CaseResult): string {
  const heading = [
    `== ${testCase.name} (${testCase.source}): ${testCase.why}`,
    ...mismatches.map(({ kind, text }) => `== ${kind.toUpperCase()}: ${text}`),
  ];
  return [...heading.map(escapeControlCharacters), renderText(result, getStdoutStyle())].join('\n');
}
