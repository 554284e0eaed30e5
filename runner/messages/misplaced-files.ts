import { defineMessages } from './message.ts';

export const misplacedFileMessages = defineMessages('misplacedFile', {
  outsideWorkspace: 'There is no {name} in {workspace}, but there is {path}.',
  moveHint: 'If that is your file, move it to {destination}.',
  inSubdirectory: '{name} was graded from {path}. The lab expects it directly in {workspace}.',
});
