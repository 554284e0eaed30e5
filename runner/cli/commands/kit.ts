import { loadLab } from '../../config/load-lab.ts';
import { type KitOptions, writeKit } from '../../kit/write-kit.ts';
import { setLanguage } from '../../messages/language.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';

export async function run(options: KitOptions & { lab?: string }): Promise<number> {
  // loadLab translates titles, and the kit must keep the originals.
  setLanguage('en');
  const logs = await writeKit(await loadLab(options.lab), options);
  const lines = [
    `Wrote the student kit to ${options.output}. Students start with its README.md.`,
    ...(logs?.source === 'folder' ? [`Its logs are copies of those in ${logs.path}.`] : []),
    ...(logs?.source === 'built-in'
      ? [
          "Its logs are the lab's default dataset. If you grade on other logs, write the kit with --logs DIR or --no-logs.",
        ]
      : []),
  ];
  process.stdout.write(`${lines.map(escapeControlCharacters).join('\n')}\n`);
  return 0;
}
