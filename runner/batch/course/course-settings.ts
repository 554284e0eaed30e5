import type { LabOutline } from '../../reporters/html/page-data.ts';
import { UsageError } from '../../utils/errors.ts';
import { isDirectory } from '../../utils/file-system.ts';
import { StateFile } from '../output/state-file.ts';
import { readScripts } from '../shared-code/find-shared-code.ts';
import { changeOutline, type CheckPoints, resolveCheckKey } from './check-points.ts';
import { parseDueTime } from './due-time.ts';

/** The options that an output directory keeps until they are changed. */
export interface CourseSettings {
  latePenaltyPercent?: number;
  /** The value of `--due`. */
  due?: string;
  points?: CheckPoints;
  /** The content of the scripts in `--starter`. */
  starterScripts?: string[];
}

/** The values of the command-line options. */
export interface CourseChanges {
  latePenalty?: string;
  due?: string;
  points?: string[];
  dropCheck?: string[];
  restoreCheck?: string[];
  starter?: string;
}

const NUMBER = /^\d{1,6}(?:[.,]\d{1,6})?$/;

export function openSettingsFile(outputDirectory: string): StateFile<CourseSettings> {
  return new StateFile(outputDirectory, 'course.json');
}

/** Returns `settings` with `changes`. Throws a UsageError for an invalid value. */
export function changeCourseSettings(
  settings: CourseSettings,
  changes: CourseChanges,
  outline: LabOutline,
): CourseSettings {
  const { latePenalty, due, starter } = changes;
  const changed = { ...settings, points: changePoints(settings.points ?? {}, changes, outline) };
  if (latePenalty !== undefined) changed.latePenaltyPercent = parsePercent(latePenalty) || undefined;
  if (due !== undefined) changed.due = due === 'none' ? undefined : parseDueTime(due).text;
  if (starter !== undefined) {
    changed.starterScripts = isDirectory(starter) ? readScripts(starter) : [];
    if (changed.starterScripts.length === 0)
      throw new UsageError(
        `--starter is ${starter}. Expected a directory with the starter code's .py files.`,
      );
  }
  return changed;
}

function parsePercent(text: string): number {
  const digits = text.replace(/\s*%$/, '');
  const percent = Number(digits.replace(',', '.'));
  if (NUMBER.test(digits) && percent <= 100) return percent;
  throw new UsageError(`--late-penalty is "${text}". Expected a percentage from 0 to 100, such as 10.`);
}

function changePoints(
  previous: CheckPoints,
  { points = [], dropCheck = [], restoreCheck = [] }: CourseChanges,
  outline: LabOutline,
): CheckPoints | undefined {
  const restoredKeys = restoreCheck.map((name) =>
    Object.hasOwn(previous, name) ? name : resolveCheckKey(name, outline),
  );
  const changed = Object.fromEntries(Object.entries(previous).filter(([key]) => !restoredKeys.includes(key)));
  for (const assignment of points) {
    const [, name = '', value = ''] = /^(.*)=(.*)$/.exec(assignment) ?? [];
    if (!NUMBER.test(value))
      throw new UsageError(
        `--points is "${assignment}". Expected STEP.CHECK=POINTS, such as 1.large-input=3.`,
      );
    changed[resolveCheckKey(name, outline)] = Number(value.replace(',', '.'));
  }
  for (const name of dropCheck) changed[resolveCheckKey(name, outline)] = null;
  if (Object.keys(changed).length === 0) return undefined;
  if (changeOutline(outline, changed).maxScore === 0)
    throw new UsageError('The dropped checks and changed points leave no points. Use --restore-check.');
  return changed;
}

/** Returns one phrase for each setting that affects scores. */
export function describeCourseSettings({ latePenaltyPercent, due, points = {} }: CourseSettings): string[] {
  return [
    ...(latePenaltyPercent ? [`Late penalty: ${latePenaltyPercent}% per day`] : []),
    ...(due ? [`Due: ${due}`] : []),
    ...Object.entries(points).map(([key, value]) =>
      value === null ? `Dropped check: ${key}` : `Points of ${key}: ${value}`,
    ),
  ];
}
