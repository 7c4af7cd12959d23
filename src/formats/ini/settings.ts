import type { SourceFile } from '../../core/source-file.js';
import { significantLines, trimmed, type Piece } from './lines.js';

/** Option values by section, then by option name in lower case. */
export type IniSettings = ReadonlyMap<string, ReadonlyMap<string, Piece>>;

/** Reads a settings file as Ansible's `configparser` does: `=` or `:`, `;` comments after a space, indented continuations. */
export function parseIniSettings(file: SourceFile): IniSettings {
  const sections = new Map<string, Map<string, Piece>>();
  let section = new Map<string, Piece>();
  let last: { name: string; value: Piece; column: number } | undefined;
  for (const whole of significantLines(file)) {
    const comment = whole.text.search(/\s;/);
    const line = comment < 0 ? whole : trimmed(file, whole.start, whole.start + comment);
    const { column } = file.position(line.start);
    const header = /^\[([^\]]+)\]/.exec(line.text)?.[1];
    const separator = line.text.search(/[=:]/);
    if (last && column > last.column) {
      last.value = { ...last.value, end: line.end, text: `${last.value.text}\n${line.text}` };
    } else if (header !== undefined) {
      section = sections.get(header) ?? new Map<string, Piece>();
      sections.set(header, section);
      last = undefined;
    } else if (separator > 0) {
      const name = line.text.slice(0, separator).trim().toLowerCase();
      last = { name, value: trimmed(file, line.start + separator + 1, line.end), column };
    }
    if (last) section.set(last.name, last.value);
  }
  return sections;
}
