import type { Span, SourceFile } from '../../core/source-file.js';

/** A chart's template as YAML: of the same length, with the first branch of each condition, and a variable for each value. */
export interface TemplateText {
  readonly text: string;
  /** Its actions only fill in scalars, so it renders to this very structure. */
  readonly isWhole: boolean;
  /** A block that is never closed, or an `end` or `else` outside any. */
  readonly unbalanced: { readonly at: Span; readonly word: string } | undefined;
}

/** A comment, or an action, inside whose strings braces close nothing. */
const ACTION = /\{\{-?\s*(?:\/\*[^]*?\*\/\s*-?|(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`}]|\}(?!\}))*)\}\}/y;
const KEYWORD = /^\{\{-?\s*(if|range|with|define|block|else|end)\b/;
const PRINTS_NOTHING = /^\{\{-?\s*(?:\/\*|\$\w+\s*:?=|fail\b)/;
const PRINTS_SCALAR = /^\{\{ *\$?(?:\.\w+)+ *(?:\| *(?:s?quote|b64enc|int|lower|upper) *)*\}\}$/;
/** Each action is held against all the blocks that are open. */
const MOST_ACTIONS = 2000;
/** A longer template is generated, as CRDs and dashboards are. */
const LONGEST = 200_000;

const blanked = (text: string): string => text.replace(/[^\r\n]/g, ' ');

export function templateText(file: SourceFile): TemplateText | undefined {
  const source = file.text;
  if (source.length > LONGEST || source.split('{{', MOST_ACTIONS).length === MOST_ACTIONS) return undefined;
  const open: { at: Span; word: string; isHidden: boolean }[] = [];
  let [text, isWhole] = ['', true];
  let stray: TemplateText['unbalanced'];
  for (let index = source.indexOf('{{'); index >= 0; index = source.indexOf('{{', text.length)) {
    ACTION.lastIndex = index;
    const action = ACTION.exec(source)?.[0];
    if (action === undefined) return undefined;
    const isHidden = open.some((block) => block.isHidden);
    const before = source.slice(text.length, index);
    const startsLine = /^[ \t]*$/.test(source.slice(source.lastIndexOf('\n', index) + 1, index));
    const word = KEYWORD.exec(action)?.[1];
    const isValue = !word && !isHidden && !startsLine && !PRINTS_NOTHING.test(action) && /^.{5,}$/.test(action);
    text +=
      (isHidden ? blanked(before) : before) + (isValue ? `\${${'X'.repeat(action.length - 3)}}` : blanked(action));
    isWhole &&= isValue && PRINTS_SCALAR.test(action);
    if (!word) continue;
    const at = file.span(index, index + action.length);
    const block = word === 'end' || word === 'else' ? open.pop() : { at, word };
    if (!block) stray ??= { at, word };
    else if (word !== 'end') open.push({ ...block, isHidden: word === 'else' || word === 'define' });
  }
  return { text: text + source.slice(text.length), isWhole, unbalanced: stray ?? open.at(-1) };
}
