import { readdirSync, readFileSync } from 'node:fs';

/** Returns the ids of all descendants of the process `pid`, zombies included. */
export function listDescendants(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [])
      .flatMap((child) => [child, ...listDescendants(child)]);
  } catch {
    // The process has just exited.
    return [];
  }
}

export function readProcessName(pid) {
  try {
    return readFileSync(`/proc/${pid}/comm`, 'utf8').trim();
  } catch {
    return undefined;
  }
}
