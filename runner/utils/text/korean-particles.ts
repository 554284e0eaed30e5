// A Korean particle has two forms. The last sound of the preceding word, as it is read aloud, selects one.

/** The final sound of a word. `rieul` is the consonant ㄹ, which takes 로 as a vowel does. */
type FinalSound = 'vowel' | 'rieul' | 'consonant';

/** For each notation in a catalog, the form after a consonant and the form after a vowel. */
const PARTICLE_FORMS: Record<string, readonly [string, string]> = {
  '은(는)': ['은', '는'],
  '이(가)': ['이', '가'],
  '을(를)': ['을', '를'],
  '과(와)': ['과', '와'],
  '(으)로': ['으로', '로'],
  '(이)': ['이', ''],
};

/** The source of a regular expression that matches each notation. */
export const PARTICLE_PATTERN = Object.keys(PARTICLE_FORMS).join('|').replace(/[()]/g, '\\$&');

const HANGUL_START = 0xac00;
const HANGUL_FINAL_COUNT = 28;
const RIEUL_INDEX = 8;

/** The first match decides. A number that ends in 0 is read with 영, 십, 백, 천, 만 or 억. */
const LATIN_AND_DIGIT_RULES: readonly [RegExp, FinalSound][] = [
  [/[1-9](0{12})$|[2459]$/, 'vowel'],
  [/[178]$/, 'rieul'],
  [/[036]$/, 'consonant'],
  // A single letter is read by its name: 알 for R.
  [/(?<![a-z])r$|(l|[^aeiou]le|ile|ule)$/i, 'rieul'],
  [/(m|n|ng|[aeiou][mn]e|ck|(?<![aeiou])[aeiou][bkpt])$/i, 'consonant'],
];

/** Returns the form of the particle `notation`, such as `은(는)`, that follows `word`. */
export function selectParticle(word: string, notation: string): string {
  const [afterConsonant, afterVowel] = PARTICLE_FORMS[notation] ?? [notation, notation];
  const sound = getFinalSound(word);
  return sound === 'vowel' || (sound === 'rieul' && notation === '(으)로') ? afterVowel : afterConsonant;
}

const MAX_SUFFIX_LENGTH = 40;

function getFinalSound(word: string): FinalSound {
  // Quotes, punctuation and digit separators are not read aloud.
  const spoken = word
    .slice(-MAX_SUFFIX_LENGTH)
    .normalize('NFC')
    .replace(/[^\p{L}\d]+$|,/gu, '');
  if (!/[가-힣]$/.test(spoken))
    return LATIN_AND_DIGIT_RULES.find(([pattern]) => pattern.test(spoken))?.[1] ?? 'vowel';
  const finalIndex = (spoken.charCodeAt(spoken.length - 1) - HANGUL_START) % HANGUL_FINAL_COUNT;
  if (finalIndex === 0) return 'vowel';
  return finalIndex === RIEUL_INDEX ? 'rieul' : 'consonant';
}
