import { loadLab } from '../../config/load-lab.ts';
import type { Search } from '../../engine/check.ts';
import type { SampleOptions } from '../../engine/fuzz/sample-options.ts';
import { EXIT_STATUS } from '../../engine/score.ts';
import { createGradingSession } from '../../engine/session.ts';
import { fuzzMessages } from '../../messages/engine.ts';
import { formatText } from '../../messages/message.ts';
import { CheckWriter } from '../../reporters/text/check-writer.ts';
import { getStdoutStyle } from '../../reporters/text/style.ts';

export async function run(
  contract: string,
  argv: string[],
  options: Search & SampleOptions & { lab?: string; sandbox: boolean },
): Promise<number> {
  const { seed, runs, reference, input, tolerance } = options;
  const [file, ...otherArguments] = argv;
  // Commander removes the "--" that distinguishes a command from a file.
  const isFile = file !== undefined && otherArguments.length === 0 && !process.argv.includes('--');
  const lab = await loadLab(options.lab);
  const session = createGradingSession({ lab, seed, trustLevel: 'own', isolate: options.sandbox });
  const { status, checks } = await session.fuzzProgram({
    contract,
    target: isFile ? file : argv,
    runs,
    reference,
    input,
    tolerance,
  });
  const summary = formatText(fuzzMessages[status]({ seed, runs }));
  process.stdout.write(`${new CheckWriter(getStdoutStyle()).write(checks)}\n\n${summary}\n`);
  return EXIT_STATUS[status];
}
