import type { Note } from '../../reporters/html/page-data.ts';
import type { ClassDirectory } from '../class-directory.ts';
import type { ClassView } from '../class-view.ts';

/** Rewrites the gradebooks, the feedback and index.html in the background when the entries change. */
export class Publisher {
  /** The notes of the last publication, such as the cells that the LMS copy left unchanged. */
  notes: Note[] = [];
  private publication: Promise<unknown> = Promise.resolve();
  /** The entries and review items that the last publication includes. Undefined after a failure, so that it is retried. */
  private publishedState?: string;

  constructor(private readonly directory: ClassDirectory) {}

  publishIfChanged({ summaries }: ClassView): void {
    const state = JSON.stringify(summaries.map(({ entries, review }) => [entries, review.length]));
    if (state === this.publishedState) return;
    this.publishedState = state;
    this.publication = this.directory
      .publish()
      .then(({ publicationNotes }) => (this.notes = publicationNotes));
    this.publication.catch(() => (this.publishedState = undefined));
  }

  /** Rejects with the error of the last publication, if it failed. */
  async waitUntilPublished(): Promise<void> {
    await this.publication;
  }
}
