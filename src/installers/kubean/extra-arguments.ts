import { mapValue, stringValue } from '../../core/make-value.js';
import type { Piece } from '../../formats/ini/lines.js';
import { splitWords } from '../../formats/shlex.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { SourceFile, type Span } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import type { MapValue, StringValue, Value, Scalar } from '../../core/value.js';

/** What `extraArgs` adds to the `ansible-playbook` command line. */
export interface ExtraArguments {
  /** From each `-e`, in order. */
  readonly variables: readonly MapValue[];
  /** False if a file or a shell variable may add more. */
  readonly complete: boolean;
  readonly limit: StringValue | undefined;
  readonly fault: { readonly kind: 'quote' | 'line-break' | 'stray-variable'; readonly at: Span } | undefined;
}

const NONE: ExtraArguments = { variables: [], complete: true, limit: undefined, fault: undefined };
const OPTION = /^(?:(-e|-l)|(--extra-vars?|--limit)(?:=|$))/;
const SHELL_SYNTAX = /^(?:[;&|<>]|\d>)/;
const ASSIGNMENT = /^(\w+)=(.*)$/s;

/** A part of a word, at its own place if it is written as it reads. */
function partOf(word: Piece, text: string): Piece {
  const index = word.file.text.slice(word.start, word.end).lastIndexOf(text);
  return index < 0
    ? { ...word, text }
    : { file: word.file, start: word.start + index, end: word.start + index + text.length, text };
}

function variablesIn(word: Piece): Value | undefined {
  if (word.text.startsWith('{')) {
    const trace = (): { span: Span; exact: boolean } => ({ span: word, exact: false });
    const document = new SourceFile(word.file.path, word.text, { derivation: { kind: 'embedded', name: '-e', trace } });
    return parseYaml(document, 'ansible').documents[0];
  }
  if (/^[@$]|\{\{/.test(word.text)) return undefined;
  const pairs = splitWords(word).words.flatMap(({ text }): [Scalar, Value][] => {
    const [, name, value = ''] = ASSIGNMENT.exec(text) ?? [];
    const known = value.replace(/\$(\w+)/, '$${$1}');
    return name ? [[stringValue(partOf(word, name), name), stringValue(partOf(word, value), known)]] : [];
  });
  return mapValue(word, pairs);
}

/** Reads the text as the job's shell script will. */
export function readExtraArguments(value: Value | undefined): ExtraArguments {
  if (value?.kind !== 'string') return { ...NONE, complete: !value || value.kind === 'null' };
  const file = embeddedDocument(value, 'extraArgs');
  const joined = file.text.replaceAll('\\\n', '  ');
  const { words, unfinished } = splitWords({ ...file.span(0, joined.length), text: joined.replaceAll('\n', ' ') });
  if (unfinished) return { ...NONE, complete: false, fault: { kind: 'quote', at: unfinished } };

  const variables: MapValue[] = [];
  let { complete, limit, fault } = NONE;
  let option: string | undefined;
  let afterVariables = false;
  for (const [index, word] of words.entries()) {
    const written = joined.slice(word.start, word.end);
    if (SHELL_SYNTAX.test(written) || words[index - 1]?.text.endsWith(';')) break;
    // Whatever is not an option may be a command that is meant to follow.
    if (joined.slice(words[index - 1]?.end ?? 0, word.start).includes('\n')) {
      if (word.text.startsWith('-')) fault = { kind: 'line-break', at: word };
      complete &&= !fault;
      break;
    }
    const [prefix = '', short, long] = option ? [] : (OPTION.exec(word.text) ?? []);
    option ??= short ?? long;
    if (!option) {
      if (afterVariables && ASSIGNMENT.test(word.text)) fault ??= { kind: 'stray-variable', at: word };
      complete &&= !fault && !word.text.includes('$');
      afterVariables = false;
      continue;
    }
    if (prefix !== '' && prefix === word.text) continue;
    const argument = partOf(word, word.text.slice(prefix.length));
    afterVariables = option.includes('-e');
    option = undefined;
    const found = afterVariables ? variablesIn(argument) : undefined;
    const known = found && withUnknowns(found);
    if (!afterVariables) limit = stringValue(argument, argument.text);
    else if (known?.kind === 'map') variables.push(known);
    else complete = false;
  }
  return { variables, complete, limit, fault };
}
