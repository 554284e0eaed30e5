import type { SearchRules } from '../../search/violation.ts';
import { describeRecordTrigger, listRecordDimensions } from './dimensions.ts';
import { isGradedInput } from './legality.ts';
import type { KeyCases, ValueCases } from './rules.ts';
import { generateRecordShrinks } from './shrink-candidates.ts';

/** Returns the rules for shrinking sorted records, which reducers and combiners share. */
export function createRecordSearchRules(keys: KeyCases, values: ValueCases): Omit<SearchRules, 'test'> {
  return {
    isValidInput: (input) => isGradedInput(input, values),
    generateShrinks: (input) => generateRecordShrinks(input, keys, values),
    listDimensions: (input) => listRecordDimensions(input, keys, values),
    describeTrigger: (input, passesOn) => describeRecordTrigger(input, keys, values, passesOn),
  };
}
