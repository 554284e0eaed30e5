import picocolors from 'picocolors';
import type { CheckResult, CheckStatus } from '../../engine/result.ts';
import { addPoints } from '../../engine/score.ts';
import { formatText } from '../../messages/message.ts';
import { reportMessages } from '../../messages/report.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import { formatCheckDetails, formatCredit } from './check-details.ts';
import type { Style } from './style.ts';

const INDENT = ' '.repeat(6);

const MARKS = {
  pass: { mark: '✓', color: 'green' },
  fail: { mark: '✗', color: 'red' },
  skip: { mark: '-', color: 'yellow' },
  error: { mark: '!', color: 'magenta' },
} as const;

/** Formats each check as a title line and indented details. Repeated details become a reference to the first. */
export class CheckWriter {
  readonly colors: ReturnType<typeof picocolors.createColors>;
  private readonly firstStepByDetails = new Map<string, number>();

  constructor(private readonly style: Style) {
    this.colors = picocolors.createColors(style.color);
  }

  colorByStatus(status: CheckStatus, text: string): string {
    return this.colors[MARKS[status].color](text);
  }

  /** Colors the score of a step or a result. Red is only for a score of 0, because any other is partly right. */
  colorScore({ status, score }: Pick<CheckResult, 'status' | 'score'>, text: string): string {
    return status === 'fail' && score > 0 ? this.colors.yellow(text) : this.colorByStatus(status, text);
  }

  /** Returns the lines of `checks`, which belong to the step numbered `step`. Without `step`, points are omitted. */
  write(checks: readonly CheckResult[], step?: number): string {
    return checks.flatMap((check) => this.formatCheck(check, step)).join('\n');
  }

  private formatCheck(check: CheckResult, step: number | undefined): string[] {
    const width = (this.style.width ?? Infinity) - INDENT.length;
    const details = [
      ...this.formatDetailsOnce(check, step ?? 0, width)
        .split('\n')
        .filter(Boolean),
      ...formatCredit(check, width, this.colors.bold),
    ];
    const title =
      escapeControlCharacters(check.title) + (step === undefined ? '' : this.formatLostPoints(check));
    return [
      `  ${this.colorByStatus(check.status, MARKS[check.status].mark)} ${title}`,
      ...details.map((line) => INDENT + (check.status === 'skip' ? this.colors.dim(line) : line)),
    ];
  }

  private formatLostPoints({ status, score, maxScore }: CheckResult): string {
    const count = status === 'error' ? 0 : addPoints([maxScore, -score]);
    return count > 0
      ? `  ${this.colorByStatus(status, formatText(reportMessages.lostPoints({ count })))}`
      : '';
  }

  private formatDetailsOnce(check: CheckResult, step: number, width: number): string {
    const details = formatCheckDetails(check, width, this.colors.bold);
    const firstStep = this.firstStepByDetails.get(details);
    if (firstStep === undefined) this.firstStepByDetails.set(details, step);
    if (firstStep === undefined || check.status === 'pass' || check.status === 'skip') return details;
    return formatReference(check, firstStep, firstStep === step);
  }
}

/** Returns the sentence that refers to identical details in `step`. */
function formatReference({ mistakeSummary }: CheckResult, step: number, isCurrentStep: boolean): string {
  if (mistakeSummary === undefined) {
    return formatText(
      isCurrentStep ? reportMessages.sameCauseAbove() : reportMessages.sameCauseInStep({ step }),
    );
  }
  const summary = escapeControlCharacters(mistakeSummary);
  return formatText(
    isCurrentStep
      ? reportMessages.sameMistakeAbove({ summary })
      : reportMessages.sameMistakeInStep({ summary, step }),
  );
}
