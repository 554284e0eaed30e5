import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Lab } from '../config/lab.ts';
import { logsMessages } from '../messages/logs.ts';
import { formatText } from '../messages/message.ts';
import { loadCrypto } from '../utils/crypto.ts';
import { memoizeByKey, memoizeOnce } from '../utils/memoize.ts';
import { getDataConfig } from './data-module.ts';
import type { Dataset, DataSource } from './dataset.ts';
import { openGeneratedLogs } from './generated-logs.ts';
import { openLogDirectory } from './log-directory.ts';
import { assertMatchesManifest } from './logs-manifest.ts';
import { computeSplits } from './splits.ts';
import { deriveStudentConfig } from './student-logs.ts';

/**
 * Selects the logs, without reading them: `logsOption` (--logs), else the lab's `data.folder` if it exists, else
 * the built-in dataset.
 */
export function openDataset(lab: Lab, logsOption?: string): Dataset {
  return createDataset(lab, resolveDataSource(lab, logsOption));
}

/** Opens the built-in dataset, even if the lab's log directory exists. */
export function openBuiltInDataset(lab: Lab): Dataset {
  return createDataset(lab, { source: 'built-in' });
}

/** Opens the logs of the normalized `studentId`, which are generated in memory. */
export function openStudentDataset(lab: Lab, courseKey: string, studentId: string): Dataset {
  const data = deriveStudentConfig(getDataConfig(lab), courseKey, studentId);
  return createDataset({ ...lab, config: { ...lab.config, data } }, { source: 'student', id: studentId });
}

function createDataset(lab: Lab, origin: DataSource): Dataset {
  const logs = origin.source === 'folder' ? openLogDirectory(lab, origin.path) : openGeneratedLogs(lab);
  const hashFiles = memoizeOnce(async () => {
    const hashes: Record<string, string> = {};
    for (const name of lab.config.data?.files ?? []) {
      const hash = loadCrypto().createHash('sha256');
      for await (const part of logs.readContent(name)) hash.update(part);
      hashes[name] = hash.digest('hex');
    }
    return hashes;
  });
  return {
    origin,
    recount: memoizeByKey(async (aggregatorName: string) => {
      if (origin.source === 'folder') await assertMatchesManifest(origin.path, hashFiles);
      return logs.recount(aggregatorName);
    }),
    readSplits: logs.readSplits,
    hashFiles,
    fingerprint: async () => {
      const hash = loadCrypto().createHash('sha256').update(origin.source);
      for (const name of lab.config.data?.files ?? []) {
        hash.update(name);
        for await (const part of logs.readContent(name)) hash.update(part);
      }
      return hash.digest('hex');
    },
  };
}

function resolveDataSource(lab: Lab, logsOption: string | undefined): DataSource {
  if (logsOption === undefined) {
    const directory = lab.config.data?.folder;
    return directory !== undefined && existsSync(directory)
      ? { source: 'folder', path: directory }
      : { source: 'built-in' };
  }
  if (!existsSync(logsOption))
    throw new Error(formatText(logsMessages.missingDirectory({ path: logsOption })));
  if (!statSync(logsOption).isDirectory())
    throw new Error(formatText(logsMessages.notDirectory({ path: logsOption })));
  return { source: 'folder', path: resolve(logsOption) };
}

/** Throws the Error that `recount` would throw for a missing, unreadable, compressed or UTF-16 log. */
export function assertLogsReadable(lab: Lab, { origin }: Pick<Dataset, 'origin'>): void {
  if (origin.source !== 'folder') return;
  for (const name of lab.config.data?.files ?? []) computeSplits(join(origin.path, name));
}
