import { createHash } from 'node:crypto';
import type { LabOutline } from '../../reporters/html/page-data.ts';
import { StateFile } from '../output/state-file.ts';
import { describeStudent, getIdentity } from '../student.ts';
import type { AdjustmentRow } from './adjustments-csv.ts';
import { type EntryValues, mergeRows } from './entry-values.ts';

/** What a row was entered for. */
interface Binding {
  uploadHash: string;
  /** The maximum of the row's score, if it has one. */
  maxScore?: number;
}

interface State {
  /** By row key. Keeps removed rows, so that restoring one does not approve a later upload. */
  bindings: Record<string, Binding>;
  /** The values that `grade review` last saved, by entry key. A spreadsheet may save an older file over them. */
  entries: Record<string, { label: string; values: EntryValues }>;
}

type EntryOwner = Pick<AdjustmentRow, 'student' | 'step'>;

const getEntryKey = ({ student, step }: EntryOwner): string => `${getIdentity(student)} ${step ?? ''}`;

/**
 * Records the upload that each row of adjustments.csv was entered for. An edited row counts as a new row. Requires
 * the adjustments lock.
 */
export class ReviewedUploads {
  private readonly file: StateFile<State>;
  private readonly state: State;
  private readonly rowKeys = new Map<AdjustmentRow, string>();
  private readonly rowsByEntry = new Map<string, AdjustmentRow[]>();

  constructor(
    outputDirectory: string,
    rows: readonly AdjustmentRow[],
    private readonly outline: LabOutline,
  ) {
    this.file = new StateFile(outputDirectory, 'reviewed-uploads.json');
    this.state = { bindings: {}, entries: {}, ...this.file.read() };
    const occurrenceCounts = new Map<string, number>();
    for (const row of rows) {
      const entryKey = getEntryKey(row);
      // Uses parsed values and no line number, so that sorting or saving the file changes no key.
      const values = JSON.stringify([entryKey, row.score, row.lateDays, row.comment]);
      const occurrence = (occurrenceCounts.get(values) ?? 0) + 1;
      occurrenceCounts.set(values, occurrence);
      this.rowKeys.set(row, createHash('sha256').update(`${values}${occurrence}`).digest('hex'));
      this.rowsByEntry.set(entryKey, [...(this.rowsByEntry.get(entryKey) ?? []), row]);
    }
  }

  /** Assigns an upload to each row that has none yet, and saves the assignments. */
  async bindNewRows(getUploadHash: (row: AdjustmentRow) => string | undefined): Promise<void> {
    let isChanged = false;
    for (const [row, key] of this.rowKeys) {
      const uploadHash = this.state.bindings[key] ? undefined : getUploadHash(row);
      if (uploadHash === undefined) continue;
      this.bindRow(row, uploadHash);
      isChanged = true;
    }
    if (isChanged) await this.file.write(this.state);
  }

  /** Assigns `uploadHash` to all rows of one student and step, and records their values. */
  async bindEntry(owner: EntryOwner, uploadHash: string): Promise<void> {
    const key = getEntryKey(owner);
    const rows = this.rowsByEntry.get(key) ?? [];
    for (const row of rows) this.bindRow(row, uploadHash);
    const label = describeStudent(owner.student) + (owner.step === undefined ? '' : `, step ${owner.step}`);
    this.state.entries[key] = { label, values: mergeRows(rows) };
    await this.file.write(this.state);
  }

  /** Returns what has changed since `row` was entered, if anything. */
  findChange(row: AdjustmentRow, uploadHash: string): 'upload' | 'maximum' | undefined {
    const binding = this.state.bindings[this.rowKeys.get(row) ?? ''];
    if (binding?.uploadHash !== uploadHash) return 'upload';
    const maxScore = this.getMaxScore(row);
    return binding.maxScore === undefined || binding.maxScore === maxScore ? undefined : 'maximum';
  }

  /** Describes the values that `bindEntry` recorded and that no row has any more. */
  listRemovedEntries(): string[] {
    return Object.entries(this.state.entries).flatMap(([key, { label, values }]) => {
      const current = mergeRows(this.rowsByEntry.get(key) ?? []);
      const removed = Object.entries(values).filter(
        ([field]) => current[field as keyof EntryValues] === undefined,
      );
      return removed.length > 0 ? `${label}: ${JSON.stringify(Object.fromEntries(removed))}` : [];
    });
  }

  private bindRow(row: AdjustmentRow, uploadHash: string): void {
    this.state.bindings[this.rowKeys.get(row) ?? ''] = { uploadHash, maxScore: this.getMaxScore(row) };
  }

  private getMaxScore({ step, score }: AdjustmentRow): number | undefined {
    if (score === undefined) return undefined;
    const part =
      step === undefined ? this.outline : this.outline.steps.find((graded) => graded.step === step);
    return part?.maxScore;
  }
}
