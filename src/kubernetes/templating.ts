import { placeholderIn } from '../repo/placeholders.js';

/** Go templates and Jinja, ERB, Terraform, ytt, shell and envsubst, printf, `[[ x ]]`, and tokens such as `@X@` or `__X__`. */
const MARKER =
  /\{\{|\{%|\{#|<%|%\{|#@|\$[{(A-Za-z_]|%[(sdv]|\[\[ ?[.a-z]|[@%]\w{1,80}[@%]|__[A-Za-z]\w{0,80}__|\{\w{1,80}\}/;
const BLOCK_HEADER = /([:-]) +[|>][-+\d]{0,2} *(#.*)?$/;
/** One quoted or plain value after a key or a dash: whatever marker it holds, it is YAML as it stands. */
const WHOLE_VALUE =
  /^ {0,200}(?:(?:- {1,8})?[\w./-]{1,200}:|-) {1,200}(?:"[^"\\]*"|'[^']*'|(?!@)(?:[\w./@=+-]|:(?=\S)|\$\{\w+\}|\$(?=\w)){1,500})(?: {1,200}#(?![@{]).*)?\s*$/;
const COMMENT = /^\s*#(?!@)/;

/**
 * Whether YAML text is some tool's template, and so need not parse as it stands.
 * Markers inside block scalars do not count: scripts and alert rules are full of them.
 */
export function isTemplate(text: string, marker = MARKER): boolean {
  let blockIndent = Infinity;
  for (const line of text.split(/\r?\n/)) {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent || COMMENT.test(line)) continue;
    if (marker.test(line) && !WHOLE_VALUE.test(line)) return true;
    const opener = BLOCK_HEADER.exec(line)?.[1];
    blockIndent = opener === undefined ? Infinity : opener === ':' ? line.search(/[^\s-]/) : indent;
  }
  return false;
}

/** Whether a name or a value looks like a token that a script replaces before anything is applied. */
export function isStandIn(text: string): boolean {
  return /[$%{}<>[\]()*]|@\w{1,80}@|__\w{1,80}__|\.\.\.|placeholder|change.?me|replace.?me/i.test(text);
}

/** Whether a script or Kustomize is to put an address in place of this text. Angle brackets and `x.x` ask that of a person. */
export function isAddressToken(text: string): boolean {
  if (placeholderIn(text) !== undefined || /\.(x{1,3}|\*)\b|\.\*/i.test(text)) return false;
  return isStandIn(text) || /^_\w+_$|[A-Z]_[A-Z]|[A-Z]{2}[G-WYZ]|[G-WYZ][A-Z]{2}/.test(text);
}
