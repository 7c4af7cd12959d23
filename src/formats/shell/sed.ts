import type { Invocation, Word } from './invocation.js';

/** What a `sed` or `perl -p` command does. */
export interface StreamEdit {
  /** The texts that it replaces with something that the script computes. */
  readonly replaced: readonly string[];
  readonly inputs: readonly Word[];
  readonly isInPlace: boolean;
}

export const STREAM_EDITORS = ['sed', 'gsed', 'perl'];

const EXPANSION = '\0';
const SUBSTITUTION = /(?:^|[\s;{}/=\d])s([^\w\s\\])((?:\\.|(?!\1)[^\\\n]){1,200})\1((?:\\.|(?!\1)[^\\\n]){0,200})\1/g;

function replacedBy(script: Word): string[] {
  const text = script.pieces.map((piece) => (piece.kind === 'literal' ? piece.text : EXPANSION)).join('');
  return [...text.replace(/^[ \t]*#.*/gm, '').matchAll(SUBSTITUTION)]
    .filter(([, , , replacement = '']) => replacement.includes(EXPANSION) || replacement.includes('$ENV{'))
    .map(([, , pattern = '']) => pattern.replace(/\\(.)/g, '$1'));
}

export function streamEditOf({ argv, redirections, pipedFrom }: Invocation): StreamEdit {
  const scripts: Word[] = [];
  const operands: Word[] = [];
  let isInPlace = false;
  for (const [index, word] of argv.entries()) {
    const option = argv[index - 1]?.text;
    // BSD's sed takes the ending of its backup as a word of its own.
    if (option === undefined || (option === '-i' && /^(?:\.\w+)?$/.test(word.text))) continue;
    if (/^(?:-[a-hj-zA-Z]*e|-pie|--expression)$/.test(option) || word.text.startsWith('--expression='))
      scripts.push(word);
    else if (word.text.startsWith('-')) isInPlace ||= /^(?:-[a-zA-Z\d]*i|--in-place)/.test(word.text);
    else operands.push(word);
  }
  if (scripts.length === 0) scripts.push(...operands.splice(0, 1));
  const redirected = redirections.filter(({ operator }) => operator === '<').map(({ target }) => target);
  let source = pipedFrom;
  while (source?.pipedFrom && STREAM_EDITORS.includes(source.program)) source = source.pipedFrom;
  const piped = source?.program === 'cat' ? source.argv.slice(1) : [];
  const edited =
    source && !source.pipedFrom && STREAM_EDITORS.includes(source.program) ? streamEditOf(source).inputs : [];
  return {
    replaced: scripts.flatMap(replacedBy),
    inputs: operands.length > 0 ? operands : [...redirected, ...piped, ...edited],
    isInPlace,
  };
}
