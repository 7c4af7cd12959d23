/** Go templates and Jinja, ERB, Terraform, ytt, shell and envsubst, printf, `[[ x ]]`, and tokens such as `@X@` or `__X__`, but not Prometheus's own labels. */
const MARKER =
  /\{\{|\{%|\{#|<%|%\{|#@|\$[{(A-Za-z_]|%[(sdv]|\[\[ ?[.a-z]|[@%]\w{1,80}[@%]|__(?!(?:name|address|scheme|(?:metrics_)?path|scrape_\w{1,20})__)[A-Za-z]\w{0,80}__|\{\w{1,80}\}/;
const BLOCK_HEADER = /([:-]) +[|>][-+\d]{0,2} *(#.*)?$/;
/** One quoted or plain value after a key or a dash: whatever marker it holds, it is YAML as it stands. */
const WHOLE_VALUE =
  /^ {0,200}(?:(?:- {1,8})?[\w./-]{1,200}:|-) {1,200}(?:"[^"\\]*"|'[^']*'|(?!@)(?:[\w./@=+-]|:(?=\S)|\$\{\w+\}|\$\(\w+\)|\$(?=\w)){1,500})(?: {1,200}#(?![@{]).*)?\s*$/;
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
