import { readFileSync } from 'node:fs';

/** The fenced blocks of one language in a Markdown file. */
export function snippetsOf(path: string, language: string): string[] {
  return [...readFileSync(path, 'utf8').matchAll(/^```(\w*)\n([^]*?)^```$/gm)]
    .filter(([, written]) => written === language)
    .map(([, , text]) => text!);
}
