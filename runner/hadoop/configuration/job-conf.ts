import { isAscii } from 'node:buffer';
import type { JobConf } from '../evidence.ts';
import { parseConfiguration, withVariableExpansion } from './parse-configuration.ts';
import { shareProperties } from './shared-properties.ts';

const LITERAL_TEXT = String.raw`[^<&\0-\x1F]*`;
/** Matches a property in the exact form that Hadoop writes, with no XML escapes. */
const LITERAL_PROPERTY = new RegExp(
  `<property><name>(${LITERAL_TEXT})</name><value>(${LITERAL_TEXT})</value>` +
    `(?:<final>${LITERAL_TEXT}</final>|<source>${LITERAL_TEXT}</source>){0,8}</property>`,
  'g',
);

/** Parses the content of a `_conf.xml` or `job.xml`. */
export function parseJobConf(file: Buffer): JobConf {
  const xml = file.toString(isAscii(file) ? 'latin1' : 'utf8');
  // Fast path: nearly all of the roughly 1,000 properties are literal, and parsing them as XML would dominate a
  // step's time. The XML parser reads the rest, and the full file if a comment or CDATA could contain a match.
  const properties = new Map<string, string>();
  const extractProperty = (_: string, name: string, value: string): string => {
    properties.set(name.trim(), value);
    return '';
  };
  const otherProperties = parseConfiguration(
    xml.includes('<!') ? xml : xml.replace(LITERAL_PROPERTY, extractProperty),
  );
  for (const [key, value] of otherProperties) properties.set(key, value);
  return { get: withVariableExpansion(shareProperties(properties)) };
}
