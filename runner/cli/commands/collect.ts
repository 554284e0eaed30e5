import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadLab } from '../../config/load-lab.ts';
import type { Dataset } from '../../dataset/dataset.ts';
import { assertMatchesManifest, MANIFEST_FILE } from '../../dataset/logs-manifest.ts';
import { openDataset } from '../../dataset/open-dataset.ts';
import { collectSummaryMessages as messages } from '../../messages/engine.ts';
import { logsMessages } from '../../messages/logs.ts';
import { formatText, type Text } from '../../messages/message.ts';
import { collectSubmission } from '../../submission/collect/collect.ts';
import { getErrorMessage } from '../../utils/errors.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';

interface Options {
  output: string;
  lab?: string;
  logs?: string;
  webhdfs?: string;
}

export async function run(workspace: string | undefined, options: Options): Promise<number> {
  const { output, webhdfs } = options;
  const lab = await loadLab(options.lab);
  const metadataFiles = await collectLogsManifest(openDataset(lab, options.logs));
  const { files, hdfsFiles, jobs, notes } = await collectSubmission(lab, {
    workspace,
    output,
    webhdfs,
    metadataFiles,
  });
  const formatLine = (text: Text): string => escapeControlCharacters(formatText(text));
  const summary = [
    messages.wrote({ path: output }),
    files.length > 0 ? messages.files({ names: files.join(' ') }) : messages.noFiles(),
    ...(hdfsFiles === undefined ? [] : [messages.hdfsFiles({ count: hdfsFiles })]),
    ...(jobs === undefined ? [] : [messages.jobs({ count: jobs })]),
  ];
  for (const reason of notes) process.stderr.write(`${formatLine(messages.notPacked({ reason }))}\n`);
  process.stdout.write(`${summary.map(formatLine).join('\n  ')}\n`);
  return 0;
}

/** Reads the manifest of per-student logs, if there is one. Only warns of changed logs, so that the student can still submit. */
async function collectLogsManifest({ origin, hashFiles }: Dataset): Promise<Map<string, Buffer> | undefined> {
  if (origin.source !== 'folder' || !existsSync(join(origin.path, MANIFEST_FILE))) return undefined;
  await assertMatchesManifest(origin.path, hashFiles).catch((error: unknown) =>
    process.stderr.write(
      formatText(logsMessages.warning({ reason: escapeControlCharacters(getErrorMessage(error)) })),
    ),
  );
  return new Map([[MANIFEST_FILE, readFileSync(join(origin.path, MANIFEST_FILE))]]);
}
