/** JSON that is safe to print in a GitHub log, where `##[` starts a command. It parses to the same value. */
export function printJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replaceAll('##[', '##\\u005b')}\n`;
}
