import { FEEDBACK_ENTRY_NAME } from '../feedback/create-zip.ts';
import type { FeedbackUpload } from './adapter.ts';

/** Moodle splits an entry's name at `_` into name, participant number, plugin type, plugin name and file name. */
export const moodleFeedbackUpload: FeedbackUpload = {
  command: 'Upload multiple feedback files in a zip',
  missingGradebookReason:
    "Pass the grading worksheet to --gradebook. Without it, a group's number cannot be distinguished from a participant's, and Moodle could give a file to the wrong student.",
  createEntry({ student: { name, id }, rows, feedback }) {
    if (id === undefined) return 'the download has no participant number';
    // Depending on its version, Moodle reads a group's number as a participant's, and so selects another student.
    if (rows?.length !== 1 || rows[0]?.id !== id)
      return 'the upload is not that of one participant of the worksheet';
    // Moodle ignores a name that starts with `.` or `~`.
    const safeName = name.replace(/[_/\\:]/g, ' ').replace(/^[.~\s]+/, '') || 'Participant';
    return { name: `${safeName}_${id}_assignsubmission_file_${FEEDBACK_ENTRY_NAME}`, content: feedback };
  },
};
