import { SourceFile, type Trace } from '../../core/source-file.js';

/** `${...}` or `%{...}`, with one level of braces inside. Doubling the first character escapes either. */
const SEQUENCE = /(?<![$%])[$%]\{(?:[^{}]|\{[^{}]*\})*\}/g;
/** Each stands for one character of a sequence, so that columns stay as they are. */
const [VALUE, DIRECTIVE] = ['\uE000', '\uE001'];
const COMPUTED = /[\uE000\uE001]/;
/** A template that only the real run can evaluate. */
const UNKNOWN_VALUE = `"{{ lookup('env', 'TERRAFORM') }}"`;

interface Line {
  readonly text: string;
  /** It is inside a `for` or an `if`, so it may be written any number of times. */
  readonly isConditional: boolean;
}

function linesOf({ text }: SourceFile): Line[] {
  const marked = text.replace(SEQUENCE, (found) =>
    found.replace(/[^\r\n]/g, found.startsWith('$') ? VALUE : DIRECTIVE),
  );
  const written = text.split('\n');
  let depth = 0;
  return marked.split('\n').map((line, index) => {
    const before = depth;
    for (const [, end] of (written[index] ?? '').matchAll(/(?<!%)%\{~?\s*(end)?(?:for|if)\b/g)) depth += end ? -1 : 1;
    return { text: line, isConditional: before > 0 };
  });
}

/** Nothing if a section's name is computed, since any group may then exist. */
function literalIni(lines: readonly Line[]): string[] | undefined {
  if (lines.some(({ text }) => /^[\s\uE001]*\[/.test(text) && COMPUTED.test(text))) return undefined;
  let inVariables = false;
  const set = new Set<string>();
  return lines.map(({ text, isConditional }) => {
    if (/^\s*\[[^\]]*\]\s*(?:[#;].*)?$/.test(text.trimEnd())) {
      inVariables = text.includes(':vars]');
      set.clear();
      return text;
    }
    if (!isConditional && !COMPUTED.test(text)) return text;
    const name = inVariables ? /^[\s\uE001]*(\w+)\s*=/.exec(text)?.[1] : undefined;
    // Both branches of an `if` may set it.
    if (name === undefined || set.has(name)) return '';
    set.add(name);
    return `${name}=${UNKNOWN_VALUE}`;
  });
}

function literalYaml(lines: readonly Line[]): string[] {
  const parents: { indent: number; key: string | undefined; isDropped: boolean }[] = [];
  return lines.map(({ text, isConditional }) => {
    if (/^[\s\uE001]*(?:#.*)?$/.test(text.trimEnd())) return '';
    const [, margin = '', key] = /^(\s*)(?:([\w.-]+):(?=\s|$))?/.exec(text) ?? [];
    while ((parents.at(-1)?.indent ?? -1) >= margin.length) parents.pop();
    const parent = parents.at(-1);
    const isComputed = COMPUTED.test(text);
    parents.push({ indent: margin.length, key, isDropped: isComputed || isConditional || !!parent?.isDropped });
    if (parent?.isDropped || isConditional || (isComputed && key === undefined)) return '';
    if (!isComputed) return text;
    const isVariable = parents.slice(0, -1).some((each) => each.key === 'vars') || parents.at(-3)?.key === 'hosts';
    return `${margin}${key ?? ''}:${isVariable ? ` ${UNKNOWN_VALUE}` : ''}`;
  });
}

/** What a `templatefile` template says whatever its inputs, line for line, if it is an inventory. */
export function literalInventory(template: SourceFile): SourceFile | undefined {
  const { text, path } = template;
  const isYaml = /^[\w-]+:[ \t\r]*\n(?:[ \t]*(?:(?:#|%\{).*)?\r?\n)* +(?:hosts|children|vars):/m.test(text);
  const isIni = /^\[[\w-]+(?::vars|:children)?\]\s*$/m.test(text);
  if (!/\bansible_\w+|^\[[\w-]+:(?:vars|children)\]/m.test(text) && !/inventory/i.test(path)) return undefined;
  // A line that is one expression may print whole sections.
  if (/^#(?:!|cloud-config)|^[ \t]*\$\{.*(?:group|section|"\[)/im.test(text)) return undefined;
  const lines = isYaml ? literalYaml(linesOf(template)) : isIni ? literalIni(linesOf(template)) : undefined;
  if (!lines) return undefined;

  function trace(start: number, end: number): Trace {
    const [from, to] = [derived.position(start), derived.position(end)];
    const isKept = derived.lineText(from.line) === template.lineText(from.line) && from.line === to.line;
    return isKept
      ? { span: template.span(template.offset(from), template.offset(to)), exact: true }
      : { span: template.lineSpan(from.line), exact: false };
  }
  const derived: SourceFile = new SourceFile(path, lines.join('\n'), {
    derivation: { kind: 'embedded', name: isYaml ? 'hosts.yml' : 'hosts.ini', trace },
  });
  return derived;
}
