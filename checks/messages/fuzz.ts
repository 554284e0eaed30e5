import { defineMessages } from '../../runner/messages/message.ts';

export const referenceMessages = defineMessages('reference', {
  title: '{file} prints the same lines as {reference}',
});
