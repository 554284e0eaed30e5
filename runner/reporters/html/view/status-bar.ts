import { getPageData, addDataListener, refreshPageData, waitForPublication } from './data-source.ts';
import { createElement, createSpan } from './dom.ts';
import { createStudentChip } from './links.ts';
import { listDrafts } from './student/drafts.ts';

/** Creates the bar that shows whether the gradebooks are current, and who has an unsaved draft. Refreshes the class when the tab gets the focus. */
export function createStatusBar(): HTMLElement {
  const state = createElement('p', { role: 'status' });
  const drafts = createElement('p', { className: 'chips' });
  let controller = new AbortController();

  /** Shows the state of the gradebooks after `task`. Each call cancels the previous one. */
  async function updateState(task?: Promise<void>): Promise<void> {
    controller.abort();
    const { signal } = (controller = new AbortController());
    const showState = (className: string, text: string): void => {
      if (!signal.aborted) state.replaceChildren(createSpan(`dot ${className}`), text);
    };
    try {
      await (task ?? showState('flag', 'Updating the gradebooks…'));
      await waitForPublication(signal);
      showState('pass', 'The gradebooks and the feedback are up to date.');
      // A publication can add notes.
      await refreshPageData();
    } catch (error) {
      showState('fail', `The gradebooks are not up to date: ${(error as Error).message}`);
    }
  }

  function updateDrafts(): void {
    const stems = new Set(listDrafts().map(({ stem }) => stem));
    const students = getPageData().students.filter(({ stem }) => stems.has(stem));
    drafts.hidden = students.length === 0;
    drafts.replaceChildren('Unsaved drafts:', ...students.map((student) => createStudentChip(student)));
  }

  addDataListener(() => void updateState());
  addEventListener('focus', () => void updateState(refreshPageData()));
  addEventListener('draftchange', updateDrafts);
  addEventListener('beforeunload', (event) => !drafts.hidden && event.preventDefault());
  updateDrafts();
  void updateState();
  return createElement('div', { className: 'status-bar screen-only' }, state, drafts);
}
