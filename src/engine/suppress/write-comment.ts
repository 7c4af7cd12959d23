import { isDeepStrictEqual } from 'node:util';
import { SourceFile } from '../../core/source-file.js';
import { toPlain, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { ignoreCommentsIn } from './comments.js';

interface Syntax {
  readonly suits: (file: SourceFile) => boolean;
  /** The comment's line, to go between `before` and `after`; nothing where no comment can stand. */
  readonly write: (words: string, before: string, after: string) => string | undefined;
}

const IN_JINJA_TAG = /\{[{%#](?:(?![}%#]\})[^])*$|\{%[-+]?\s*raw\b(?![^]*endraw)/;

const documentsIn = (text: string): readonly Value[] => parseYaml(new SourceFile('', text), 'ansible').documents;

function hashComment(words: string, before: string, after: string): string | undefined {
  return /\\\r?\n$/.test(before) ? undefined : `${/^[ \t]*/.exec(after)?.[0] ?? ''}# ${words}`;
}

/** Ansible drops the line break after a comment, but would print spaces before it. A `-` must strip what it stripped before. */
function jinjaComment(words: string, before: string, after: string): string | undefined {
  if (IN_JINJA_TAG.test(before)) return undefined;
  const opening = /^\s*\{[{%#]-/.test(after) ? '{#-' : '{#';
  return `${opening} ${words} ${/-[}%#]\}$/.test(before.trimEnd()) ? '-#}' : '#}'}`;
}

/** A text that holds block YAML, as a ConfigMap's may, counts as the data in it. */
function meaningOf(value: Value): unknown {
  if (value.kind === 'list') return value.items.map(meaningOf);
  if (value.kind === 'map') return [...value.entries].map(([key, entry]) => [key, meaningOf(entry.value)]);
  if (value.kind !== 'string' || value.style !== 'block' || /^[ \t]*[{[]/m.test(value.value)) return toPlain(value);
  const documents = documentsIn(value.value);
  return documents.length > 0 && documents.every(({ kind }) => kind === 'map') ? documents.map(toPlain) : value.value;
}

/** A comment inside any other text of several lines would become part of it. */
function yamlComment(words: string, before: string, after: string): string | undefined {
  const comment = hashComment(words, before, after);
  const [old, edited] = [before + after, `${before}${comment ?? ''}\n${after}`].map((text) =>
    documentsIn(text).map(meaningOf),
  );
  return isDeepStrictEqual(old, edited) ? comment : undefined;
}

/** A script's heredoc may hold JSON, which has no comments. */
function plainComment(words: string, before: string, after: string): string | undefined {
  return /^\s*"[^"\n]*"\s*:/.test(after) ? undefined : hashComment(words, before, after);
}

const named = (pattern: RegExp) => (file: SourceFile) => pattern.test(file.path);

/** The first that suits a file is its syntax. */
const SYNTAXES: readonly Syntax[] = [
  { suits: named(/\.(?:j2|jinja2?)$/), write: jinjaComment },
  { suits: named(/\.ya?ml$/), write: yamlComment },
  { suits: named(/(?:^|\/)templates\/.*(?<!\.tpl|\.tftpl|\.tmpl)$/), write: jinjaComment },
  { suits: ({ path, text }) => /\.(?:json|md|rst)$/.test(path) || /^\s*\{\s*"/.test(text), write: () => undefined },
  { suits: named(/(?:^|\/)(?:group|host)_vars\//), write: yamlComment },
  { suits: () => true, write: plainComment },
];

/** What to insert before a line to silence a rule on it; nothing where a comment would not work, or would change what the file says. */
export function ignoreCommentFor(file: SourceFile, line: number, rule: string): string | undefined {
  const { start } = file.lineSpan(line);
  const [before, after] = [file.text.slice(0, start), file.text.slice(start)];
  const comment = SYNTAXES.find(({ suits }) => suits(file))?.write(`cluster-preflight: ignore ${rule}`, before, after);
  if (comment === undefined) return undefined;
  const text = comment + file.lineEnding;
  const comments = ignoreCommentsIn(new SourceFile(file.path, before + text + after));
  return comments.some((each) => each.line === line + 1 && each.rules.includes(rule)) ? text : undefined;
}
