import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { isIgnoredFile } from '../../files/file-tree.ts';
import { tryGetStats } from '../../utils/file-system.ts';

/** Bounds the number of watched directories. Polling finds deeper changes. */
const MAX_DEPTH = 3;
const DEPENDENCY_DIRECTORY = /^(node_modules|site-packages|venv)$/;

/** Reports the name of each file that is written, created or removed at or below `path`. */
export class DirectoryWatcher {
  #watcher?: FSWatcher;
  #identity?: string;

  constructor(
    private readonly path: string,
    private readonly onChange: (name: string) => void,
  ) {}

  /** Starts watching, or restarts if `path` has been created or replaced since the last call. */
  async refresh(): Promise<void> {
    const stats = tryGetStats(this.path);
    const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (identity === this.#identity) return;
    this.#identity = identity;
    await this.close();
    if (!stats) return;
    const root = realpathSync(this.path);
    const watcher = watch(root, {
      ignoreInitial: true,
      followSymlinks: false,
      atomic: false,
      depth: MAX_DEPTH,
      ignored: (path) =>
        path !== root && (isIgnoredFile(basename(path)) || DEPENDENCY_DIRECTORY.test(basename(path))),
    });
    this.#watcher = watcher;
    watcher.on('all', (_, path) => this.onChange(basename(path)));
    // Polling finds the changes in a directory that cannot be watched.
    watcher.on('error', () => undefined);
    await new Promise<void>((resolve) => watcher.once('ready', resolve));
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
  }
}
