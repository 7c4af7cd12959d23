import { SourceFile } from '../../core/source-file.js';

const COMMAND = /(?:[^\n\\]|\\[^]){1,4000}/g;
const EXPANSION = /\$\{[^}\n]{0,200}\}|\$\([^)\n]{0,200}\)|`[^`\n]{0,200}`|\$\w+/g;

/**
 * The logical lines of a script that match, each as a document whose offsets run parallel to the script's. Continuations
 * are blanked, and an expansion becomes one word that every system takes for unknown.
 */
export function commandsIn(script: SourceFile, wanted: RegExp): SourceFile[] {
  return [...script.text.matchAll(COMMAND)]
    .filter(([command]) => !command.trimStart().startsWith('#') && wanted.test(command))
    .map(({ 0: command, index }) => {
      const text = command
        .replace(/\\\r?\n| #.*/g, ({ length }) => ' '.repeat(length))
        .replace(EXPANSION, ({ length }) => '${'.padEnd(length, 'x'));
      return new SourceFile(script.path, text, {
        derivation: {
          kind: 'embedded',
          name: 'command',
          trace: (start, end) => ({ span: script.span(index + start, index + end), exact: true }),
        },
      });
    });
}
