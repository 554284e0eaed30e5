import type { EntryValues, PageStudent, StudentDetail } from '../../page-data.ts';
import { getPageData, refreshPageData, saveEntry, ServerError } from '../data-source.ts';
import { type Child, createButton, createElement, createSpan, filterChildren } from '../dom.ts';
import { formatNumber } from '../statistics.ts';
import {
  type Draft,
  type FieldTexts,
  findDraft,
  formatFieldTexts,
  listDrafts,
  parseFieldTexts,
  setDraft,
} from './drafts.ts';

export interface EntryForm {
  element: HTMLElement;
  show: (student: PageStudent, detail: StudentDetail) => void;
  hide: () => void;
  focus: (field: keyof EntryValues) => void;
}

interface FormActions {
  /** Resolves when the dialog has rendered the latest data. */
  waitForRender: () => Promise<unknown>;
  openNextStudent: () => void;
}

function needsLateDays({ review }: PageStudent): boolean {
  return review.some(({ reason }) => reason === 'late');
}

/** Returns the step of the latest draft, else that of the entry that the review needs. Undefined is the total. */
function selectInitialStep(student: PageStudent, { entries }: StudentDetail): number | undefined {
  const draft = listDrafts().findLast(({ stem }) => stem === student.stem);
  if (draft) return draft.step;
  return needsLateDays(student) ? undefined : entries.find(({ isStale }) => isStale)?.step;
}

/** Creates the form for one row of adjustments.csv: that of the open student and the selected step. */
export function createEntryForm({ waitForRender, openNextStudent }: FormActions): EntryForm {
  let current: { student: PageStudent; detail: StudentDetail };
  let step: number | undefined;
  let isSaving = false;

  const stepSelect = createElement('select', {
    onchange() {
      step = stepSelect.value ? Number(stepSelect.value) : undefined;
      showMessage('');
      fillFields();
    },
  });
  const fields = {
    score: createElement('input', { inputMode: 'decimal', autocomplete: 'off', oninput: recordDraft }),
    lateDays: createElement('input', { inputMode: 'decimal', autocomplete: 'off', oninput: recordDraft }),
    comment: createElement('textarea', {
      rows: 2,
      placeholder: 'The student reads this',
      oninput: recordDraft,
    }),
  };
  const message = createElement('div', { className: 'message', role: 'status' });
  const discardButton = createButton('Discard draft', discardDraft);
  const removeButton = createButton('Remove entry', () => submitFromButton(formatFieldTexts({})));
  const createField = (label: string, control: HTMLElement, className = ''): HTMLElement =>
    createElement(
      'label',
      { className },
      createSpan('muted', label),
      Object.assign(control, { ariaLabel: label }),
    );
  const element = createElement(
    'form',
    { className: 'entry', ariaLabel: 'Adjustment' },
    createField('Applies to', stepSelect),
    createField('Score', fields.score),
    createField('Late days', fields.lateDays),
    createField('Comment', fields.comment, 'comment'),
    createElement(
      'div',
      { className: 'actions' },
      createElement('button', { className: 'button primary' }, 'Save'),
      createButton('Save and next', saveAndOpenNext, { title: 'Ctrl+Enter' }),
      discardButton,
      removeButton,
    ),
    message,
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    void submit(readFields());
  };
  element.onkeydown = (event) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
    event.preventDefault();
    void saveAndOpenNext();
  };

  function readFields(): FieldTexts {
    return { score: fields.score.value, lateDays: fields.lateDays.value, comment: fields.comment.value };
  }

  function findSavedEntry(entryStep: number | undefined): EntryValues | undefined {
    const entry = current.detail.entries.find((candidate) => candidate.step === entryStep);
    return entry && { score: entry.score, lateDays: entry.lateDays, comment: entry.comment };
  }

  /** Returns a draft that is based on the saved entry as the dialog now shows it. */
  function createDraft(texts: FieldTexts): Draft {
    const { student, detail } = current;
    return {
      stem: student.stem,
      step,
      texts,
      previous: findSavedEntry(step) ?? {},
      uploadHash: detail.uploadHash,
    };
  }

  function getDraft(texts: FieldTexts): Draft {
    return { ...(findDraft(current.student.stem, step) ?? createDraft(texts)), texts };
  }

  function recordDraft(): void {
    const draft = getDraft(readFields());
    const isChanged = JSON.stringify(draft.texts) !== JSON.stringify(formatFieldTexts(draft.previous));
    setDraft(draft.stem, step, isChanged ? draft : undefined);
    showMessage('');
    fillFields();
  }

  function discardDraft(): void {
    setDraft(current.student.stem, step);
    showMessage('');
    fillFields();
    fields.score.focus();
  }

  function fillFields(): void {
    const { student, detail } = current;
    const { steps, maxScore } = getPageData();
    const draft = findDraft(student.stem, step);
    const texts = draft?.texts ?? formatFieldTexts(findSavedEntry(step) ?? {});
    for (const name of ['score', 'lateDays', 'comment'] as const)
      if (fields[name].value !== texts[name]) fields[name].value = texts[name];

    // A result with an error has no step scores. A saved entry is always listed, so that it can be removed.
    const gradedSteps = student.steps.length > 0 ? steps.map((outline) => outline.step) : [];
    const selectableSteps = new Set([
      undefined,
      ...gradedSteps,
      ...detail.entries.map((entry) => entry.step),
      step,
    ]);
    stepSelect.replaceChildren(...[...selectableSteps].map(createStepOption));
    const stepIndex = steps.findIndex((outline) => outline.step === step);
    const score = step === undefined ? student.automaticScore : detail.stepScores[stepIndex];
    const outOf = `of ${formatNumber(steps[stepIndex]?.maxScore ?? maxScore)}`;
    fields.score.placeholder = score === undefined ? outOf : `${formatNumber(score)} ${outOf}`;
    fields.lateDays.disabled = step !== undefined;
    fields.lateDays.placeholder = step === undefined ? String(student.lateDays ?? '') : '';
    discardButton.hidden = !draft;
    removeButton.hidden = Boolean(draft) || !findSavedEntry(step);
  }

  function createStepOption(optionStep: number | undefined): HTMLElement {
    const name = optionStep === undefined ? 'Total' : `Step ${optionStep}`;
    const state = findDraft(current.student.stem, optionStep)
      ? ' (draft)'
      : findSavedEntry(optionStep)
        ? ' (saved)'
        : '';
    return createElement(
      'option',
      { value: String(optionStep ?? ''), selected: optionStep === step },
      name + state,
    );
  }

  function showMessage(className: string, ...children: Child[]): void {
    message.className = `message ${className}`;
    message.replaceChildren(...filterChildren(children));
  }

  /** Resolves to whether the entry was saved. The draft remains if it was not. */
  async function submit(texts: FieldTexts, { checkLateDays = true } = {}): Promise<boolean> {
    if (isSaving) return false;
    const { stem, uploadHash, previous, step: entryStep } = getDraft(texts);
    const isStillOpen = (): boolean => current.student.stem === stem && step === entryStep;
    const { name } = current.student;
    isSaving = true;
    try {
      const values = parseFieldTexts(texts);
      const isEmpty = (entry: EntryValues): boolean =>
        Object.values(entry).every((value) => value === undefined);
      if (isEmpty(values) && isEmpty(previous) && !findSavedEntry(step))
        throw new Error('Enter a score, late days or a comment.');
      // A score or a comment would end the review, and so waive the penalty.
      if (
        checkLateDays &&
        needsLateDays(current.student) &&
        !isEmpty(values) &&
        values.lateDays === undefined
      )
        throw new Error('The late days are unknown. First enter them under Total (0 for no penalty).');
      showMessage('', 'Saving…');
      await saveEntry({ stem, uploadHash, step: entryStep, values, previous });
      await waitForRender();
      // The user may have typed more during the request.
      const draft = findDraft(stem, entryStep);
      const hasNewText = draft && JSON.stringify(draft.texts) !== JSON.stringify(texts);
      setDraft(stem, entryStep, hasNewText ? { ...draft, previous: values } : undefined);
      fillFields();
      const undoButton = createButton('Undo', () => submitFromButton(formatFieldTexts(previous)));
      if (isEmpty(values))
        showMessage('pass', `Removed the entry for ${name}. `, isStillOpen() && undoButton);
      else showMessage('pass', `Saved for ${name}.`);
      return isStillOpen();
    } catch (error) {
      const isConflict = error instanceof ServerError && error.status === 409;
      if (isConflict) await refreshPageData().then(waitForRender, () => undefined);
      showMessage(
        'fail',
        `Not saved for ${name}: ${(error as Error).message}`,
        isConflict && isStillOpen() && renderConflict(texts),
      );
      return false;
    } finally {
      isSaving = false;
    }
  }

  /** Keeps the focus in the form, because saving hides the button that was pressed. */
  function submitFromButton(texts: FieldTexts): void {
    fields.score.focus();
    void submit(texts, { checkLateDays: false });
  }

  /** Renders the entry that is now saved, and a button that replaces it with `texts`. */
  function renderConflict(texts: FieldTexts): HTMLElement {
    const { score, lateDays, comment } = formatFieldTexts(findSavedEntry(step) ?? {});
    const parts = [
      score && `score ${score}`,
      lateDays && `late days ${lateDays}`,
      comment && `comment “${comment}”`,
    ];
    const overwriteEntry = (): void => {
      setDraft(current.student.stem, step, createDraft(texts));
      submitFromButton(texts);
    };
    return createElement(
      'div',
      {},
      createElement('p', {}, `Now saved: ${parts.filter(Boolean).join(', ') || 'no entry'}.`),
      createButton('Replace it with mine', overwriteEntry),
    );
  }

  async function saveAndOpenNext(): Promise<void> {
    if (await submit(readFields())) openNextStudent();
  }

  return {
    element,
    show(student, detail) {
      if (element.dataset.student !== student.stem) {
        step = selectInitialStep(student, detail);
        showMessage('');
      }
      element.dataset.student = student.stem;
      element.hidden = false;
      current = { student, detail };
      fillFields();
    },
    hide: () => (element.hidden = true),
    focus: (field) => fields[field].focus(),
  };
}
