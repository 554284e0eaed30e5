// npm run bench -- [ROW...]: times commands end to end, against a peer tool or against ten times the input.
import { Argument, Command } from 'commander';
import { createIntegerParser } from '../runner/cli/options.ts';
import { runCommandLine } from '../runner/cli/run-command-line.ts';
import { CATCH_RATE_ROW, renderCatchRates } from './catch-rate.ts';
import { measureOnCluster } from './cluster.ts';
import { type Settings, withBenchmarkContext } from './context.ts';
import { measureRows } from './measure-row.ts';
import { renderReport } from './report.ts';
import { ROWS } from './rows/index.ts';
import { measureStartupCost } from './startup-cost.ts';

await runCommandLine(
  new Command('bench')
    .description('Time commands end to end, and verify the output of every run.')
    .exitOverride()
    .addArgument(
      new Argument('[rows...]', 'what to time (default: all)').choices([
        ...ROWS.map(({ name }) => name),
        CATCH_RATE_ROW,
      ]),
    )
    .option('--repeats <n>', 'timed runs of each command (default: by the row)', createIntegerParser(1, 1000))
    .option('--shrink <n>', 'divide the large inputs by this, for a quick run', createIntegerParser(1, 30), 1)
    .action(runBenchmarks),
);

async function runBenchmarks(names: string[], settings: Settings): Promise<void> {
  const rows = ROWS.filter(({ name }) => names.length === 0 || names.includes(name));
  await withBenchmarkContext(settings, async (context) => {
    const [live, offline] = [rows.filter((row) => row.live), rows.filter((row) => !row.live)];
    const results = { ...(await measureRows(offline, context)), ...(await measureOnCluster(live, context)) };
    process.stdout.write(await renderReport(rows, results, await measureStartupCost(context), settings));
    if (names.length === 0 || names.includes(CATCH_RATE_ROW))
      process.stdout.write(await renderCatchRates(context));
    if (Object.values(results).some((result) => 'error' in result)) process.exitCode = 1;
  });
}
