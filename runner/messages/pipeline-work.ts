import { defineMessages } from './message.ts';
import { defineMistakes } from './mistake.ts';

/** Why the commands or programs of a submission cannot run. */
export const pipelineWorkMessages = defineMessages('pipelineWork', {
  invalidCommand: 'The command at line {line} of {file} cannot run.',
  noCommand: '{file} contains no command.',
  tooLarge: '{file} is larger than the limit of {limit} KB.',
  tooManyStages: '{file} has {count} commands, and the limit is {limit}.',
  tooManyReducers: 'It asks for {count} reducers, and the limit is {limit}.',
  nulCharacter: 'It contains a NUL character.',
  unknownProgram: '{name} is neither a file of the submission nor an installed program.',
  unknownInterpreter: 'The first line of {file} names the interpreter {name}, which does not exist.',
  noShebang: 'The command starts {file} itself, but its first line does not name an interpreter.',
  notExecutable: '{file} is not a program that this Linux machine can start.',
});

export const pipelineWorkMistakes = defineMistakes({
  'invalid-pipeline-file': {
    summary: 'The file of commands cannot be used',
    hint: 'Write one "mapred streaming" command for each stage. Blank lines and lines that start with # are skipped.',
  },
  'program-not-executable': {
    summary: 'A program cannot be started',
    hint: 'Start a script with a line such as #!/usr/bin/env python3. Compile a program for Linux.',
  },
});
