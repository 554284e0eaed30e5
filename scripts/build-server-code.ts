import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { listPythons } from '../runner/sandbox/runtimes/python-interpreters.ts';
import { BYTECODE_DIRECTORY, getAssetPath } from '../runner/sandbox/server/server-code.ts';

/** Prints the cache format that boot.py reads. */
const COMPILE_SCRIPT = `import importlib.util, marshal, pathlib, sys
sources = {path.name: path.read_bytes().decode() for path in sorted(pathlib.Path().glob("*.py"))}
codes = {text: compile(text, name, "exec") for name, text in sources.items()}
sys.stdout.buffer.write(importlib.util.MAGIC_NUMBER + marshal.dumps(codes))`;

/** Compiles the sandbox server for each installed Python. Any other version compiles it at run time. */
export async function buildServerCode(): Promise<void> {
  mkdirSync(BYTECODE_DIRECTORY, { recursive: true });
  for (const python of await listPythons().catch(() => [])) {
    const options = {
      cwd: dirname(getAssetPath('boot')),
      encoding: 'buffer',
      stripFinalNewline: false,
      reject: false,
    } as const;
    const { stdout, failed } = await execa(python, ['-ISc', COMPILE_SCRIPT], options);
    const bytecode = Buffer.from(stdout);
    if (!failed)
      writeFileSync(join(BYTECODE_DIRECTORY, `${bytecode.toString('hex', 0, 4)}.bytecode`), bytecode);
  }
}
