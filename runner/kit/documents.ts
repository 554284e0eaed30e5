// The kit's README, manual pages and container files.
import { readFileSync } from 'node:fs';
import { basename, posix } from 'node:path';
import { parseBuiltinPath } from '../config/files.ts';
import { hasPipelineSteps, isPipelineStep, type Lab } from '../config/lab.ts';
import { resolvePackagePath } from '../utils/package-paths.ts';
import type { KitFiles } from './kit-files.ts';

/** package.json's `files` must list every page that is named here. */
const COMMON_PAGES = ['students.md', 'mistakes.md', 'run.md', 'safety.md'];
const BUILT_IN_HANDOUTS = ['lab.md', 'lab.ko.md'];
const DEFAULT_WORKSPACE = '/root/work';

/** A Markdown code block or code span, or a link. Code is matched so that it stays unchanged. */
const CODE_OR_LINK = /^```[^]*?^```|`[^`\n]*`|!?\[([^\]\n]*)\]\(([^)\s]*)\)/gm;

export interface DocumentOptions {
  /** The paths of the instructor's handouts. They replace the built-in one. */
  handoutPaths: readonly string[];
  /** True if the lab has logs, but the kit does not. */
  needsLogs: boolean;
}

export function createDocuments(lab: Lab, { handoutPaths, needsLogs }: DocumentOptions): KitFiles {
  const { title, steps, data, workspace = DEFAULT_WORKSPACE } = lab.config;
  const isBuiltIn = steps.some(
    (step) => !isPipelineStep(step) && parseBuiltinPath(step.grader) !== undefined,
  );
  const resolvePage = (name: string): string => resolvePackagePath(`docs/${name}`);
  const handouts = handoutPaths.length === 0 && isBuiltIn ? BUILT_IN_HANDOUTS.map(resolvePage) : handoutPaths;
  const pages = [
    ...COMMON_PAGES,
    ...(isBuiltIn ? ['grading.md'] : []),
    ...(hasPipelineSteps(lab) ? ['pipeline-labs.md'] : []),
  ];
  const toKitPath = (path: string): string => `docs/${basename(path)}`;

  const values = {
    title,
    workspace,
    needsLogs,
    logs: data !== undefined,
    logDirectory: data?.folder,
    provisional: hasPipelineSteps(lab),
    run: steps.findIndex((step) => isPipelineStep(step) || step.command !== undefined) + 1,
    handouts: handouts
      .map((path) => `[${basename(path)}](docs/${encodeURIComponent(basename(path))})`)
      .join(' or '),
  };
  const escapeInQuotes = (text: string): string => JSON.stringify(text).slice(1, -1);
  const files: KitFiles = new Map([
    ...[...pages.map(resolvePage), ...handouts].map((path) => [toKitPath(path), readFileSync(path)] as const),
    ['README.md', renderTemplate('README.md', values, String)],
    ['Dockerfile', renderTemplate('Dockerfile', values, escapeInQuotes)],
    ['compose.yaml', renderTemplate('compose.yaml', values, escapeInQuotes)],
    ['.devcontainer/devcontainer.json', renderTemplate('devcontainer.json', values, escapeInQuotes)],
    ['.dockerignore', Buffer.from('*\n!grader.tgz\n!logs\n')],
    [
      '.gitattributes',
      Buffer.from('# Git on Windows must not convert the line endings of the logs.\n* -text\n'),
    ],
    // Git and some zip programs omit an empty directory.
    ['work/.gitkeep', Buffer.of()],
    ...(needsLogs ? [['logs/.gitkeep', Buffer.of()] as const] : []),
  ]);
  for (const [path, content] of files)
    if (path.endsWith('.md')) files.set(path, removeBrokenLinks(path, content, files));
  return files;
}

/** Fills in `{{name}}`, and keeps the lines between `{{#name}}` and `{{/name}}` only if that value is truthy. */
function renderTemplate(
  name: string,
  values: Record<string, string | number | boolean | undefined>,
  escape: (text: string) => string,
): Buffer {
  return Buffer.from(
    readFileSync(resolvePackagePath(`runner/kit/assets/${name}`), 'utf8')
      .replace(/\{\{#(\w+)\}\}\n([^]*?)\{\{\/\1\}\}\n/g, (_, key: string, lines: string) =>
        values[key] ? lines : '',
      )
      .replace(/\{\{(\w+)\}\}/g, (_, key: string) => escape(String(values[key]))),
  );
}

/** Replaces each relative link in the page at `path` with its text, unless its target is in `files`. */
function removeBrokenLinks(path: string, content: Buffer, files: KitFiles): Buffer {
  const encodedPaths = new Set(
    [...files.keys()]
      .flatMap((name) => [name, name.split('/').map(encodeURIComponent).join('/')])
      .map((name) => Buffer.from(name).toString('latin1')),
  );
  const isValid = (target: string): boolean =>
    /^(#|[a-z]+:)/i.test(target) ||
    encodedPaths.has(posix.join(posix.dirname(path), target.replace(/#.*/, '')));
  // latin1 preserves the bytes of a handout in any encoding.
  const text = content
    .toString('latin1')
    .replace(CODE_OR_LINK, (match, label: string, target?: string) =>
      target === undefined || isValid(target) ? match : label,
    );
  return Buffer.from(text, 'latin1');
}
