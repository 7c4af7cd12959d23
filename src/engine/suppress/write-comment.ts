import { isDeepStrictEqual } from 'node:util';
import { SourceFile } from '../../core/source-file.js';
import { toPlain } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { ignoreCommentsIn } from './comments.js';

interface Syntax {
  readonly suits: (file: SourceFile) => boolean;
  /** The comment's line, to go between `before` and `after`; nothing where no comment can stand. */
  readonly write: (words: string, before: string, after: string) => string | undefined;
}

const IN_JINJA_TAG = /\{[{%#](?:(?![}%#]\})[^])*$|\{%[-+]?\s*raw\b(?![^]*endraw)/;

function hashComment(words: string, before: string, after: string): string | undefined {
  return /\\\r?\n$/.test(before) ? undefined : `${/^[ \t]*/.exec(after)?.[0] ?? ''}# ${words}`;
}

/** Ansible drops the line break after a comment, but would print spaces before it. A `-` must strip what it stripped before. */
function jinjaComment(words: string, before: string, after: string): string | undefined {
  if (IN_JINJA_TAG.test(before)) return undefined;
  const opening = /^\s*\{[{%#]-/.test(after) ? '{#-' : '{#';
  return `${opening} ${words} ${/-[}%#]\}$/.test(before.trimEnd()) ? '-#}' : '#}'}`;
}

/** A comment inside a text of several lines would become part of it. */
function yamlComment(words: string, before: string, after: string): string | undefined {
  const comment = hashComment(words, before, after);
  const dataOf = (text: string): unknown => parseYaml(new SourceFile('', text), 'ansible').documents.map(toPlain);
  return isDeepStrictEqual(dataOf(before + after), dataOf(`${before}${comment ?? ''}\n${after}`)) ? comment : undefined;
}

const named = (pattern: RegExp) => (file: SourceFile) => pattern.test(file.path);

/** The first that suits a file is its syntax. */
const SYNTAXES: readonly Syntax[] = [
  { suits: named(/\.(?:j2|jinja2?)$/), write: jinjaComment },
  { suits: named(/\.ya?ml$/), write: yamlComment },
  { suits: named(/(?:^|\/)templates\/.*(?<!\.tpl|\.tftpl|\.tmpl)$/), write: jinjaComment },
  { suits: ({ path, text }) => /\.(?:json|md|rst)$/.test(path) || /^\s*\{\s*"/.test(text), write: () => undefined },
  { suits: named(/(?:^|\/)(?:group|host)_vars\//), write: yamlComment },
  { suits: () => true, write: hashComment },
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
