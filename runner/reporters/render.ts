import type { Result } from '../engine/result.ts';
import type { Style } from './text/style.ts';

/** Formats `result` as one document. Only the text and short reporters use `style`. */
export type Reporter = (result: Result, style: Style) => string;

const renderJson: Reporter = (result) => `${JSON.stringify(result, null, 2)}\n`;

/** A lazy loader for each value of `--format`. A new reporter needs one entry here. */
const REPORTER_LOADERS = {
  text: async () => (await import('./text/render-text.ts')).renderText,
  short: async () => (await import('./text/render-short.ts')).renderShort,
  json: () => renderJson,
  junit: async () => (await import('./platforms/junit.ts')).renderJunit,
  gradescope: async () => (await import('./platforms/gradescope.ts')).renderGradescope,
  prairielearn: async () => (await import('./platforms/prairielearn.ts')).renderPrairieLearn,
  github: async () => (await import('./platforms/github.ts')).renderGithub,
} satisfies Record<string, () => Reporter | Promise<Reporter>>;

export type Format = keyof typeof REPORTER_LOADERS;

export const FORMATS = Object.keys(REPORTER_LOADERS) as Format[];

/** Loads the reporter for `format` and applies it to `result`. */
export async function renderResult(result: Result, format: Format, style: Style): Promise<string> {
  const reporter: Reporter = await REPORTER_LOADERS[format]();
  return reporter(result, style);
}
