import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getErrorMessage, UsageError } from '../../utils/errors.ts';
import { getStats, writeFileAtomically } from '../../utils/file-system.ts';
import { STATE_DIRECTORY } from './file-names.ts';

/** Returns a value that changes whenever the file at `path` is written. */
export function getFileVersion(path: string): string {
  const stats = getStats(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
}

/** A JSON document that persists between runs into one output directory. */
export class StateFile<State> {
  private readonly path: string;

  constructor(outputDirectory: string, name: string) {
    this.path = join(outputDirectory, STATE_DIRECTORY, name);
  }

  getVersion(): string {
    return getFileVersion(this.path);
  }

  read(): State | undefined {
    if (!existsSync(this.path)) return undefined;
    try {
      return JSON.parse(readFileSync(this.path, 'utf8')) as State;
    } catch (error) {
      throw new UsageError(
        `Cannot read ${this.path}: ${getErrorMessage(error)}. Restore it, or choose another directory with -o.`,
      );
    }
  }

  write(state: State): Promise<void> {
    return writeFileAtomically(this.path, `${JSON.stringify(state)}\n`);
  }
}
