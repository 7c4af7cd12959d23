import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatReport } from '../../src/report/index.js';
import { runs } from '../support/properties.js';
import { reportQuoting } from '../support/reports.js';

const PIECES = [
  ...[
    '@octocat',
    '#12',
    'https://smuggled.example',
    'www.smuggled.example',
    '<img src=x>',
    '[x](y)',
    '</details>',
    '<!--',
  ],
  ...[
    '%%{init:{}}%%',
    '"]',
    '::add-mask::x',
    '##[error]',
    '\u001b[2J',
    '\u202e',
    '`',
    '``',
    '```',
    '~~~',
    '"',
    '\\',
    '|',
  ],
  ...['\n', '\r', ' ', '(', ')', '*', 'x'],
];
const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(''));

/** Markdown without its code, which GitHub leaves alone, and the lines of its diagrams. */
function split(markdown: string) {
  const diagrams: string[] = [];
  const outsideCode = markdown
    .replace(/^> ?/gm, '')
    .replace(/^(`{3,})(\w+)\n([^]*?)^\1`*$/gm, (_, __, language, content) => {
      if (language === 'mermaid') diagrams.push(...content.trimEnd().split('\n'));
      return '';
    })
    .replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g, '')
    .replaceAll('(https://docs.example/rules#yaml)', '')
    .replace(/<\/?(sub|br)>|^<details><summary>[\w ]+<\/summary>$|^<\/details>$|^#+ /gm, '');
  return { outsideCode, diagrams };
}

test('text from the repository stays text in Markdown and in diagrams', () => {
  fc.assert(
    fc.property(text, (hostile) => {
      const markdown = formatReport(reportQuoting(hostile), 'markdown');
      const { outsideCode, diagrams } = split(markdown);
      expect(outsideCode).not.toMatch(/[@#<>`\\~%]|smuggled|\]\(/);
      expect(diagrams.length).toBeGreaterThan(5);
      for (const line of diagrams)
        expect(line).toMatch(/^flowchart LR$|^ {2}\w+( [-.>]+ \w+|\(?\["([\w ./-]|#\d+;|<br>)+"\]\)?)$/);
      for (const row of markdown.match(/^\|.*/gm)!) expect(row.split('|')).toHaveLength(4);
    }),
    runs(300),
  );
});

test('no format lets the repository command a terminal or a runner', () => {
  fc.assert(
    fc.property(text, fc.constantFrom('text', 'github', 'json', 'sarif', 'markdown'), (hostile, format) => {
      const lines = formatReport(reportQuoting(hostile), format).split('\n');
      expect(lines.filter((line) => /^\s*::/.test(line))).toHaveLength(format === 'github' ? 2 : 0);
      expect(lines.join('')).not.toMatch(/##\[|\p{Cc}/u);
    }),
    runs(300),
  );
});

test('JSON keeps the text as it is', () => {
  fc.assert(
    fc.property(text, (hostile) => {
      expect(JSON.parse(formatReport(reportQuoting(hostile), 'json'))).toEqual(reportQuoting(hostile));
    }),
    runs(100),
  );
});
