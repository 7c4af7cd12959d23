import { groupBy } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';

const NEW_SCOPE = /^(?:---|\[.*\]\s*(?:#.*)?$)/;
const LEADING_KEY = /^(\s*(?:-\s+)*)["']?([^\s"'#:={},]+)["']?\s*(?::(?:\s|$)|=)/;
/** A variable on a host's line, or a key in braces. */
const INLINE_KEY = /\s([\w.-]+)=|[{,]\s*["']?([\w./-]+)["']?\s*[:=]/g;

interface Key {
  readonly line: number;
  readonly name: string;
  /** Equal for the keys of one mapping, section or host line. */
  readonly scope: string;
}

/** Goes by layout alone, so that it serves every format, and a file that has a second syntax error. */
function* keysIn(file: SourceFile): Generator<Key> {
  let open: { readonly indent: number; readonly line: number }[] = [];
  let section = '';
  for (let line = 1; line <= file.lineCount; line += 1) {
    const text = file.lineText(line);
    const indent = text.search(/\S/);
    if (indent < 0 || /[#;]/.test(text.charAt(indent))) continue;
    // An INI section may be opened twice.
    if (NEW_SCOPE.test(text)) [open, section] = [[], text.startsWith('[') ? text.trim() : String(line)];
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const [, lead = '', name] = LEADING_KEY.exec(text) ?? [];
    if (lead.includes('-') || name === undefined) open.push({ indent, line: -line });
    if (name !== undefined) {
      yield { line, name, scope: `${section} ${open.at(-1)?.line ?? ''}` };
      open.push({ indent: lead.length, line });
    }
    for (const { 1: variable, 2: member } of text.matchAll(INLINE_KEY))
      yield { line, name: variable ?? member ?? '', scope: `on ${line}` };
  }
}

/** The lines that hold a key which its mapping has twice. */
export function linesWithRepeatedKeys(file: SourceFile): Set<number> {
  const alike = [...groupBy(keysIn(file), ({ scope, name }) => `${scope}\0${name}`).values()];
  return new Set(alike.filter(({ length }) => length > 1).flatMap((keys) => keys.map(({ line }) => line)));
}
