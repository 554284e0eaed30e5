// Derives strings from an untrusted regular expression. The pattern is parsed, never matched, so it cannot backtrack.

export interface RegexSamples {
  /** Strings that match, covering each alternative, both ends of each class and both bounds of each repetition. */
  matches: string[];
  /** Strings with one character just outside a class, or one repetition just outside its bounds. */
  nearMisses: string[];
  /** The bounds of the counted repetitions. */
  bounds: number[];
}

type Samples = Omit<RegexSamples, 'bounds'>;

const MAX_SAMPLE_COUNT = 48;
const MAX_SAMPLE_LENGTH = 300;
const MAX_TOKEN_COUNT = 400;

const TOKEN =
  /\[\^?\]?(?:[^\\\]]|\\.)*\]?|\\(?:x[\da-f]{2}|u[\da-f]{4}|.)|\(\?[a-z]+\)|\((?:\?(?:P?<\w+>|<?[=!]|[a-z]*:|>))?|(?:[*+?]|\{\d*,?\d*\})[?+]?|./gisu;
const QUANTIFIER = /^(?:([*+?])|\{(\d*)(,?)(\d*)\})/;
const ZERO_WIDTH = /^(?:[$^]|\\[AbBZz]|\(\?[a-z]+\))$/;
/** Most ordinary first, since the first member of a class is its default sample. */
const ALPHABET = [...'a1Z09zAfg-_./:%~+=&?@,;!$*\'"()[]{}<>|^`\\# \té한'];
const EMPTY: Samples = { matches: [''], nearMisses: [] };

export function isLikelyRegex(text: string): boolean {
  return /\\[dswDSWb.[]|\[.+\]|\(\?|\.[*+]|\w\|\w|^\^.|.\$$|\{\d+,?\d*\}|[\w)]\?/.test(text.slice(0, 500));
}

export function sampleRegex(pattern: string): RegexSamples {
  const isVerbose = pattern.includes('\n') || pattern.startsWith('(?x)');
  const source = isVerbose ? pattern.replace(/(\\.|\[[^\]\n]{0,80}\])|\s+|#.*/g, '$1') : pattern;
  const tokens = (source.match(TOKEN) ?? []).slice(0, MAX_TOKEN_COUNT);
  const bounds: number[] = [];
  let position = 0;

  function parseAlternatives(): Samples {
    const alternatives = [parseSequence()];
    while (tokens[position++] === '|') alternatives.push(parseSequence());
    return limitSamples({
      matches: [
        ...alternatives.map(({ matches }) => matches[0] ?? ''),
        ...alternatives.flatMap(({ matches }) => matches),
      ],
      nearMisses: alternatives.flatMap(({ nearMisses }) => nearMisses),
    });
  }

  function parseSequence(): Samples {
    const parts: Samples[] = [];
    for (let token = tokens[position]; token && token !== '|' && token !== ')'; token = tokens[position]) {
      position++;
      parts.push(parseQuantifier(parseAtom(token)));
    }
    return concatenateSamples(parts);
  }

  function parseAtom(token: string): Samples {
    if (ZERO_WIDTH.test(token)) return EMPTY;
    if (!token.startsWith('(')) return sampleCharacter(token);
    const group = parseAlternatives();
    return /[=!]$/.test(token) ? { matches: ['', ...group.matches], nearMisses: [] } : group;
  }

  function parseQuantifier(atom: Samples): Samples {
    const [quantifier, symbol, low, comma, high] = QUANTIFIER.exec(tokens[position] ?? '') ?? [];
    if (quantifier === undefined) return atom;
    position++;
    if (symbol) return repeatSamples(atom, symbol === '+' ? 1 : 0, symbol === '?' ? 1 : Infinity);
    const [min, max] = [Number(low), comma ? Number(high || Infinity) : Number(low)];
    bounds.push(...[min, max].filter(Number.isFinite));
    return repeatSamples(atom, min, max);
  }

  return { ...parseAlternatives(), bounds };
}

/** Samples a literal, an escape or a class. */
function sampleCharacter(token: string): Samples {
  if (!/^(?:\[|\.|\\[dswDSWtxu])/.test(token)) return { matches: [token.replace(/^\\/, '')], nearMisses: [] };
  let characterClass: RegExp;
  try {
    // A single class matches in constant time.
    characterClass = new RegExp(token.replace(/^(\[\^?)\]/, '$1\\]'));
  } catch {
    return EMPTY;
  }
  const decoded = token.replace(/\\[xu]([\da-f]{2,4})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const listed = token.startsWith('\\') && decoded === token ? [] : [...decoded].slice(0, 40);
  const adjacent = [...decoded.matchAll(/([^[])-([^\]])/g)].flatMap(([, first = '', last = '']) => [
    String.fromCharCode(first.charCodeAt(0) - 1),
    String.fromCharCode(last.charCodeAt(0) + 1),
  ]);
  const isMember = (character: string): boolean => characterClass.test(character);
  const members = [...ALPHABET.filter(isMember).slice(0, 4), ...listed.filter(isMember)];
  return limitSamples({
    matches: members,
    nearMisses: [...adjacent, ...ALPHABET].filter((character) => !isMember(character)).slice(0, 4),
  });
}

function repeatSamples({ matches, nearMisses }: Samples, min: number, max: number): Samples {
  const [first = ''] = matches;
  const repeat = (text: string, count: number): string[] =>
    count >= 0 && count * Math.max(text.length, 1) <= MAX_SAMPLE_LENGTH ? [text.repeat(count)] : [];
  const defaultCount = Math.max(min, 1);
  return limitSamples({
    matches: [
      ...matches.flatMap((text) => repeat(text, defaultCount)),
      ...[min, max === Infinity ? min + 3 : max].flatMap((count) => repeat(first, count)),
    ],
    nearMisses: [
      ...[min - 1, max + 1].flatMap((count) => repeat(first, count)),
      ...repeat(first, defaultCount - 1).flatMap((prefix) => nearMisses.map((text) => prefix + text)),
    ],
  });
}

/** Varies one part at a time. Takes the first variant of every part before the second of any. */
function concatenateSamples(parts: readonly Samples[]): Samples {
  const defaults = parts.map(({ matches }) => matches[0] ?? '');
  const varyParts = (kind: keyof Samples): string[] =>
    parts
      .flatMap((part, index) => part[kind].map((text, rank) => ({ text, rank, index })))
      .filter(({ text, index }) => text !== defaults[index])
      .sort((left, right) => left.rank - right.rank)
      .slice(0, MAX_SAMPLE_COUNT)
      .map(({ text, index }) => defaults.with(index, text).join(''));
  return limitSamples({
    matches: [defaults.join(''), ...varyParts('matches')],
    nearMisses: varyParts('nearMisses'),
  });
}

function limitSamples({ matches, nearMisses }: Samples): Samples {
  const limit = (texts: string[]): string[] =>
    [...new Set(texts)].filter(({ length }) => length <= MAX_SAMPLE_LENGTH).slice(0, MAX_SAMPLE_COUNT);
  return { matches: limit(matches), nearMisses: limit(nearMisses) };
}
