// Every recorded fixture was made from this generator's default output, so those bytes must never change.
import { type DataModule, type Random, seededRandom } from 'hadoop-streaming-grader';
import {
  BROKEN_FORMATTERS,
  EDGE_CASE_FORMATTERS,
  formatCombinedLine,
  formatCommonLine,
  formatHeaderLine,
  formatTruncatedLine,
} from './line-formatters.ts';
import { formatTimeOfDay, generateRequest, generateVisitor, getLogDate } from './requests.ts';
import { CRASH_PATH, OTHER_EVENT_PATHS } from './site.ts';

/** Shorter logs do not start and end with a broken line, to leave space for the two event lines. */
const MIN_LINES_FOR_BROKEN_ENDS = 10;
const VISITOR_COUNT = 200;
const RECENT_REQUEST_COUNT = 256;

/** Generates one day of an access log. About 2% of the lines are broken, and none is ambiguous. */
export const generateAccessLog: DataModule['generate'] = function* ({ name, index, seed, lines: lineCount }) {
  const random = seededRandom(seed, index);
  const day = getLogDate(name, index);
  const visitors = Array.from({ length: VISITOR_COUNT }, () =>
    flatten(`${generateVisitor(random)} [${day}:`),
  );
  const middleIndex = Math.floor((lineCount - 1) / 2);
  const generateLine = createTrafficGenerator(random);

  for (let lineIndex = 0; lineIndex < lineCount; lineIndex++) {
    const client = `${random.pick(visitors)}${formatTimeOfDay(lineIndex / lineCount)} +0900]`;
    if (lineIndex === middleIndex || lineIndex === middleIndex + 1) {
      const path = lineIndex === middleIndex ? CRASH_PATH : random.pick(OTHER_EVENT_PATHS);
      yield formatCombinedLine({ ...generateRequest(random), client, path });
    } else if ((lineIndex === 0 || lineIndex === lineCount - 1) && lineCount >= MIN_LINES_FOR_BROKEN_ENDS) {
      yield (lineIndex === 0 ? formatHeaderLine : formatTruncatedLine)({
        ...generateRequest(random),
        client,
      });
    } else yield generateLine(client);
  }
};

/**
 * Returns a function that generates the next line for `client`. Rare formats are used round-robin, not at
 * random, so that a log of the default length contains all of them.
 */
function createTrafficGenerator(random: Random): (client: string) => string {
  const getNextBrokenShape = createRoundRobin(BROKEN_FORMATTERS);
  const getNextEdgeCaseShape = createRoundRobin(EDGE_CASE_FORMATTERS);
  const generateOrdinaryRequest = createRequestGenerator(random);
  let pendingBrokenCount = 0;
  let lastValidLine: string | undefined;

  return (client) => {
    const sample = random.below(1000);
    if (sample < 15) pendingBrokenCount += sample < 3 ? 3 : 1;
    if (pendingBrokenCount > 0) {
      pendingBrokenCount--;
      const request = generateRequest(random);
      return getNextBrokenShape()({
        ...request,
        client,
        path: request.path === CRASH_PATH ? '/' : request.path,
      });
    }
    if (sample < 20 && lastValidLine !== undefined) return lastValidLine;
    lastValidLine =
      sample < 30
        ? getNextEdgeCaseShape()({ ...generateRequest(random), client })
        : client + generateOrdinaryRequest();
    return lastValidLine;
  };
}

/**
 * Returns a function that generates the columns after the client. Most calls repeat a recent request, which is
 * realistic and avoids formatting a new one.
 */
function createRequestGenerator(random: Random): () => string {
  const recentRequests: string[] = [];
  let generatedCount = 0;

  return () => {
    const cachedRequest = recentRequests[random.below(RECENT_REQUEST_COUNT + RECENT_REQUEST_COUNT / 16)];
    if (cachedRequest !== undefined) return cachedRequest;
    const formatLine = generatedCount % 3 === 0 ? formatCommonLine : formatCombinedLine;
    const newRequest = flatten(formatLine({ client: '', ...generateRequest(random) }));
    recentRequests[generatedCount++ % RECENT_REQUEST_COUNT] = newRequest;
    return newRequest;
  };
}

/** Returns `text` as one flat string. V8 stores a concatenation as a tree, which each later copy would traverse. */
function flatten(text: string): string {
  return [text.slice(0, 1), text.slice(1)].join('');
}

/** Returns a function that cycles through `items`. */
function createRoundRobin<T>(items: T[]): () => T {
  let index = 0;
  return () => items[index++ % items.length] as T;
}
