import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { groupPairs } from '../../utils/collections.ts';
import { writeFileAtomically } from '../../utils/file-system.ts';
import { getFileVersion } from './state-file.ts';

/**
 * The paths and SHA-256 hashes of the files that class runs wrote. An entry is appended before its file is renamed
 * into position, so a killed run never leaves a file that the next run treats as the user's.
 */
export class Manifest {
  private hashes = new Map<string, string[]>();
  private version = '';

  constructor(private readonly file: string) {
    this.refresh();
  }

  /** Reads the file again if another process has changed it. */
  refresh(): void {
    const version = getFileVersion(this.file);
    if (version === this.version) return;
    this.version = version;
    const text = existsSync(this.file) ? readFileSync(this.file, 'utf8') : '';
    const entries = [
      ...text.matchAll(/^([\da-f]{64}) ((?:[a-z]+\/|student-files\/[^./\\\n]+\/)?[^/\\\n]+);$/gm),
    ];
    this.hashes = groupPairs(entries.map(([, hash = '', path = '']) => [path, hash] as const));
  }

  listPaths(): string[] {
    return [...this.hashes.keys()];
  }

  hasPath(path: string): boolean {
    return this.hashes.has(path);
  }

  matches(path: string, content: Buffer): boolean {
    return this.hashes.get(path)?.includes(createHash('sha256').update(content).digest('hex')) ?? false;
  }

  isLatest(path: string, hash: string): boolean {
    return this.hashes.get(path)?.at(-1) === hash;
  }

  add(path: string, hash: string): void {
    appendFileSync(this.file, formatEntry(path, hash));
    this.version = getFileVersion(this.file);
    this.hashes.set(path, [...(this.hashes.get(path) ?? []), hash]);
  }

  /** Rewrites the manifest with only the latest hash of each of `paths`. */
  async compact(paths: ReadonlySet<string>): Promise<void> {
    const entries = [...paths].sort().flatMap((path) => {
      const hash = this.hashes.get(path)?.at(-1);
      return hash ? formatEntry(path, hash) : [];
    });
    await writeFileAtomically(this.file, entries.join(''));
  }
}

/** Delimits the entry at both ends, so that a partially written one is ignored and does not corrupt the next. */
function formatEntry(path: string, hash: string): string {
  return `\n${hash} ${path};`;
}
