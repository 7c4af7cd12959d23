import { isSecretName, namesAddresses } from '../../core/secrets.js';
import { isAddress, isHarmless, readsAsName, takesNames, type Names } from './harmless.js';

export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly isKey: boolean;
  readonly harmless: boolean;
}

/** What stands between spaces, quotes, brackets, commas and equals signs, without the marks around it. */
const WORD = /[\p{L}\p{N}_./~-](?:[^\s"'`\u2018-\u201f\p{Cf},=()[\]{}<>|\\]*[\p{L}\p{N}_/-])?/gu;
const EXPRESSION = /\{[{%].*?(?:[}%]\}|$)|\$\{[^}]*\}/g;
const CONDITION_KEY = /^(?:when|that|until|failed_when|changed_when)$/;
const LITERAL = /'[^']*'|"[^"]*"/g;
const COLON = /^["']?\s*:(?:\s|$|["'[{])/;
const EQUALS = /^["']?\s*=(?![=]|["']?\s*$)/;
const NOT_A_VALUE = /^(?:true|false|yes|no|null|~|vault)$/i;
const IDENTIFIER = /^\.?[A-Za-z_][\w./-]{0,99}$/;
const LABELS = /(?:labels?|selector)$/i;
const IN_LABELS = /(?:labels|selector)["']?: *\{[^{}]*$/i;

export function wordsIn(text: string): { text: string; start: number; end: number }[] {
  // An escape such as \n is no part of the word after it.
  return [...text.replace(/\\[nrt](?!\w{0,2}\b)/g, '  ').matchAll(WORD)].map(({ 0: word, index }) => ({
    text: word,
    start: index,
    end: index + word.length,
  }));
}

function marked(code: string): string {
  return code.replace(LITERAL, (literal) => ' '.repeat(literal.length)).replace(/\S/g, '\0');
}

/** The text with every character of code in a template or an Ansible condition marked, and its string literals left alone. */
function codeIn(text: string, parent: string): string {
  const [opening = '', key = parent] = /^\s*(?:- +)?(?:(\w+): +)?["']?/.exec(text) ?? [];
  const isCondition = CONDITION_KEY.test(key) && /[:-]/.test(opening) && !text.includes("''");
  if (!isCondition) return text.replace(EXPRESSION, marked);
  const code = text.slice(opening.length).replace(/\s#.*/, '');
  return opening + marked(code) + text.slice(opening.length + code.length);
}

export function isVariableName(word: string): boolean {
  // Among several words, one may be numbered as in lxc_webServer01_name.
  const unnumbered = /^[a-z]+(?:_[A-Za-z\d]+){2,}$/.test(word)
    ? word.replace(/(?<=[A-Z][a-z]{2,15})\d\d?(?=_)/, '')
    : word;
  return readsAsName(unnumbered) || (/^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(word) && readsAsName(word.toLowerCase()));
}

/** Whether a key may show. One that is random text is a value that strayed. */
export function readsAsKey(word: string): boolean {
  return word.split('/').every(isVariableName) || (/[-_./]/.test(word) && /^[a-z][a-z\d_./-]{0,60}$/.test(word));
}

function isHarmlessUnder(key: string, word: string, names: Names): boolean {
  if (isSecretName(key)) return namesAddresses(key) && isAddress(word);
  if (isHarmless(word, names)) return true;
  const isName = (part: string): boolean => /^\d{1,10}$/.test(part) || readsAsName(part);
  // A colon may join the groups of a host pattern, or a user and a password.
  const parts = word.split(/^hosts$|communit|taint/i.test(key) ? /:[!&]?|[+/]/ : /[+/]/);
  return takesNames(key) && parts.every(isName);
}

/** Tells the keys from the values in a line of any format, and judges each. `parent` is the key that it lies under. */
export function judgeWords(text: string, parent: string, names: Names, isValue = false): Word[] {
  const code = codeIn(text, parent);
  let key = parent;
  let hasOwnKey = false;
  return wordsIn(text).map((word, index): Word => {
    const [before, after] = [text.slice(Math.max(word.start - 40, 0), word.start), text.slice(word.end, word.end + 80)];
    const judged = (harmless: boolean, isKey = false): Word => ({ ...word, harmless, isKey });
    if (code[word.start] === '\0')
      return judged(word.text.split(/[:/+*]/).every(isVariableName) || isHarmless(word.text, names));
    if (/(?:^|\s)#\s*$/.test(before) && index > 0) key = '';
    if (word.text === '-') return judged(true);

    const opensLine = !isValue && /^[\s"'#-]*$/.test(before);
    const isAssigned = COLON.test(after) || EQUALS.test(after) || (opensLine && /^\s*=\s*$/.test(after));
    const mayOpenKey =
      opensLine || /[{,]\s*["']?$/.test(before) || /[_.-]/.test(word.text) || isHarmless(word.text, names);
    const isFlag = /^--[a-z][a-z\d-]*$/.test(word.text) && readsAsName(word.text);
    if (isFlag || (isAssigned && mayOpenKey && IDENTIFIER.test(word.text) && readsAsKey(word.text))) {
      // A label's own key does not say what its value is, but the key above it does.
      const above = /["',]$/.test(before) && after.startsWith('=') ? key : parent;
      const isLabel = LABELS.test(above) || IN_LABELS.test(text.slice(Math.max(word.start - 200, 0), word.start));
      key = isLabel && !isSecretName(word.text) ? 'label' : word.text;
      hasOwnKey = true;
      return judged(true, true);
    }
    // The key above speaks for a list's items, and not for whatever else strays beneath it.
    const hasStrayed = !hasOwnKey && !isValue && !/^\s*- +["']?$|[,[]\s*["']?$/.test(before);
    if (isAssigned || (hasStrayed && !isSecretName(key))) key = '';
    const isSection = !isValue && /^\s*\[+$/.test(before) && parent === '';
    const isHost = opensLine && /^(?:\[[^\]]*\]\S*)?\s+ansible_\w+/.test(after);
    const isAnchor = /(?:^|\s)[&*]$/.test(before) && readsAsName(word.text) && /[_-]/.test(word.text);
    const isPlaceholder = before.endsWith('<') && after.startsWith('>');
    if (isPlaceholder) return judged(readsAsName(word.text.toLowerCase()) || isHarmless(word.text, names));
    if (isSection || isHost || isAnchor)
      return judged(word.text.split(':').every(readsAsKey) || isHarmless(word.text, names));
    return judged(isHarmlessUnder(key, word.text, names) || (isSecretName(key) && NOT_A_VALUE.test(word.text)));
  });
}

/** Whether every word of a value is harmless. */
export function isHarmlessText(key: string, text: string, names: Names): boolean {
  return (
    text.length <= 2000 &&
    judgeWords(text, key, names, true).every(({ harmless }) => harmless) &&
    // Marks between words belong to a password more often than to a setting.
    !/[!#$%^&?]/.test(text.replace(EXPRESSION, ''))
  );
}
