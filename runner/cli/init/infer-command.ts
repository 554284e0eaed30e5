import { extname } from 'node:path';
import { inferScriptCommand } from '../../sandbox/runtimes/launchers.ts';
import { UsageError } from '../../utils/errors.ts';

/** A file without an extension is executed. */
const formatProgram = (name: string): string | undefined =>
  extname(name) === '' ? `./${name}` : inferScriptCommand(name)?.join(' ');

/** Returns the one-stage command that the file `names` of a solution imply. Throws a UsageError if they are ambiguous. */
export function inferCommand(names: readonly string[]): string {
  const programs = names.filter((name) => /^\w[\w.-]*$/.test(name) && formatProgram(name) !== undefined);
  const findPrograms = (pattern: RegExp): string[] => programs.filter((name) => pattern.test(name));
  const [mappers, combiners, reducers] = [
    findPrograms(/map/i),
    findPrograms(/combin/i),
    findPrograms(/reduc/i),
  ];
  const matches = [...mappers, ...combiners, ...reducers];
  const isAmbiguous = new Set(matches).size < matches.length || combiners.length > 1;
  if (mappers.length !== 1 || reducers.length !== 1 || isAmbiguous)
    throw new UsageError(
      [
        `Cannot infer the pipeline: expected one program with "map" in its name and one with "reduc", found ${programs.join(', ') || 'no program'}.`,
        "Give the handout's command for each stage, in order, such as:",
        `--command "mapred streaming -mapper 'python3 map.py' -reducer 'python3 sum.py'"`,
      ].join('\n'),
    );
  const options = Object.entries({ mapper: mappers, combiner: combiners, reducer: reducers }).flatMap(
    ([role, files]) => files.map((file) => `-${role} '${formatProgram(file)}'`),
  );
  return ['mapred streaming', ...options].join(' ');
}
