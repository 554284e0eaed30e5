import type { Language } from '../messages/language.ts';
import { UsageError } from '../utils/errors.ts';
import { openRecordFile } from './class-record.ts';

/** Returns the language of the results in `outputDirectory`, or undefined if no run has recorded them. */
export function readClassLanguage(outputDirectory: string): Language | undefined {
  const record = openRecordFile(outputDirectory).read();
  return record && (record.language ?? 'en');
}

/** For a command that grades nothing: throws if `language`, the value of `--lang`, is not that of the saved results. */
export function assertClassLanguage(outputDirectory: string, language: Language | undefined): void {
  if (language === undefined || language === (readClassLanguage(outputDirectory) ?? 'en')) return;
  throw new UsageError(
    `${outputDirectory} has no results in the language "${language}". To grade the class in it, run: grade class DOWNLOAD -o ${outputDirectory} --lang ${language}`,
  );
}
