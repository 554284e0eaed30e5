// The public API: everything a lab's modules may use.

export {
  type Check,
  type CheckContext,
  defineFuzz,
  defineStep,
  type ProgramContext,
  type Search,
  type Step,
} from '../runner/engine/check.ts';
export { Failure } from '../runner/messages/failure.ts';
export { defineMessages, type Text } from '../runner/messages/message.ts';
export { defineMistakes, type Mistake } from '../runner/messages/mistake.ts';
export type { JobSpec, Lab } from '../runner/config/lab.ts';

export { counterMistakes } from './messages/mistakes/counter.ts';
export { mapperMistakes } from './messages/mistakes/mapper.ts';
export { outputMistakes } from './messages/mistakes/output.ts';
export { reducerMistakes } from './messages/mistakes/reducer.ts';
export { combinerProperty, type CombinerRules } from './properties/combiner/property.ts';
export { countsBrokenLines } from './properties/counter/property.ts';
export { crashesOnlyOn } from './properties/crash.ts';
export type { CrashRules } from './properties/crash-rules.ts';
export { type RecordSampler, sampleCountRecords } from './properties/credit/real-input.ts';
export {
  behavesLike,
  curedBy,
  type DiagnosisContext,
  type Diagnoser as Suspect,
  where,
} from './diagnosis/diagnoser.ts';
export { cycle } from '../runner/utils/collections.ts';
export { mapperProperties } from './properties/mapper/properties.ts';
export type { LineCases, MapperRules } from './properties/mapper/rules.ts';
export type { FieldValues, LineFormat } from './properties/mapper/guided/line-format.ts';
export { DICTIONARY } from './search/dictionary.ts';
export type { LineVerdict } from './oracle/mapper.ts';
export { columnsOf, keepColumns, withColumn } from './properties/mapper/columns.ts';
export { exitedWithZero } from './search/run-result.ts';
export { programCheck } from './properties/program-check.ts';
export type { Advice, Property } from './properties/property.ts';
export type { Lines } from './oracle/oracle.ts';
export { adviseUnless, reducerProperties, type ReducerRules } from './properties/reducer/properties.ts';
export { reducesLike } from './properties/reducer/diagnosers.ts';
export type { Aggregate, KeyCases, ValueCases } from './properties/reducer/rules.ts';
export { SUM } from './properties/reducer/sum.ts';
export { TEXT_KEYS } from './properties/reducer/text-keys.ts';
export type { Generator } from './search/strategy.ts';

export { failedJobChecks } from './job/failed/failed-job-checks.ts';
export { type Job, type TaskCounter, taskCounter } from './job/job.ts';
export { jobChecks } from './job/job-checks.ts';
export type { JobRule, StepJob } from './job/job.ts';
export { combinerRan } from './job/rules/combiner-ran.ts';
export { counterEquals, droppedLines } from './job/rules/counter-equals.ts';
export { firstFieldTogether } from './job/rules/first-field-together.ts';
export { outputCounts } from './job/rules/output-counts.ts';
export { outputEquals } from './job/rules/output-equals.ts';
export { partitionedByFirstField } from './job/rules/partitioned-by-first-field.ts';
export { readAllInput } from './job/rules/read-all-input.ts';

export { countersInJson } from './documents/json/counters-in-json.ts';
export { readJson } from './documents/json/parse-json.ts';

export { reportHeadings } from './documents/markdown/report-headings.ts';
export { sectionQuotesCounters } from './documents/markdown/section-quotes-counters.ts';
export { sectionsWritten } from './documents/markdown/sections-written.ts';

export {
  ANY_KEY,
  type DataModule,
  defineData,
  type ExpectedCounts as Recount,
  type KeyCounts,
} from '../runner/dataset/dataset.ts';
export { type Random, seededRandom } from './data.ts';
export { addDoubtful, addSettled, emptyTally } from '../runner/dataset/key-counts.ts';
export { type LineCount, tallyLines } from './data.ts';
