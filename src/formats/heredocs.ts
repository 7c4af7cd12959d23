/** A shell here-document. Offsets are of the starts of lines. */
export interface Heredoc {
  /** The line that opens it. */
  readonly command: string;
  readonly commandStart: number;
  readonly bodyStart: number;
  readonly bodyEnd: number;
  /** Past its closing line; the end of the text if it has none. */
  readonly end: number;
  readonly delimiter: string;
  /** The delimiter is unquoted, so the shell expands `$NAME`, backticks and backslashes. */
  readonly expands: boolean;
  /** Opened with `<<-`. */
  readonly stripsTabs: boolean;
}

const OPENER = /(?<!<)<<(-?)[ \t]{0,8}(\\|['"])?([A-Za-z_][\w.-]{0,63})/g;

export function heredocsIn(text: string): Heredoc[] {
  const heredocs: Heredoc[] = [];
  const openers = new RegExp(OPENER);
  for (let opener = openers.exec(text); opener; opener = openers.exec(text)) {
    const [, dash, quoted, delimiter = ''] = opener;
    const commandStart = text.lastIndexOf('\n', opener.index) + 1;
    const bodyStart = text.indexOf('\n', opener.index) + 1 || text.length;
    const command = text.slice(commandStart, bodyStart).trimEnd();
    openers.lastIndex = bodyStart;
    if (command.trimStart().startsWith('#') || command.includes('((')) continue;

    const closing = new RegExp(
      `^${dash ? '\\t*' : ''}${delimiter.replaceAll('.', '\\.')}[ \\t]*(?:\\r?\\n|$(?!\\n))`,
      'gm',
    );
    closing.lastIndex = bodyStart;
    const bodyEnd = closing.exec(text)?.index ?? text.length;
    const end = Math.max(bodyEnd, closing.lastIndex);
    heredocs.push({
      command,
      commandStart,
      bodyStart,
      bodyEnd,
      end,
      delimiter,
      expands: !quoted,
      stripsTabs: dash === '-',
    });
    openers.lastIndex = end;
  }
  return heredocs;
}
