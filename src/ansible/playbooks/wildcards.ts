/** The literal parts of a templated name, between which anything may stand. */
export function literalParts(text: string): string[] {
  if (text.includes('{%')) return [text.slice(0, text.search(/\{[{%]/)), ''];
  return text.split('{{').map((part, index) => (index === 0 ? part : part.slice(part.lastIndexOf('}}') + 2)));
}

export function matchesParts(parts: readonly string[], text: string): boolean {
  const [first = '', ...middle] = parts;
  const last = middle.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}
