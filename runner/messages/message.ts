// Implemented in utils/, because system errors and truncated values are translated too.
export {
  defineMessages,
  formatText,
  isText,
  Message,
  type MessageData,
  type Text,
  translateTitle,
} from '../utils/text/message.ts';
