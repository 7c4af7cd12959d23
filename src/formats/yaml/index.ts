import { isAlias, isMap, isScalar as isYamlScalar, isSeq, parseAllDocuments } from 'yaml';
import { memoize } from '../../source/collections.js';
import type { SourceFile } from '../../source/source-file.js';
import { isScalar, type Value } from '../../source/value.js';
import { MapBuilder } from '../building.js';
import { parseAnsibleJson } from '../json/index.js';
import type { Parsed, Problem } from '../problem.js';
import { plainScalar, type Dialect } from './scalars.js';

export { embeddedDocument } from './embedded.js';
export type { Dialect } from './scalars.js';

function parse(file: SourceFile, dialect: Dialect): Parsed {
  if (dialect === 'ansible' && parseAnsibleJson(file).problems.length === 0) return parseAnsibleJson(file);
  const documents: Value[] = [];
  const problems: Problem[] = [];
  const anchors = new Map<string, Value>();

  function convert(node: unknown, near: number): Value {
    if (isAlias(node)) return anchors.get(node.source) ?? plainScalar('', dialect, file, near, near);
    if (!isYamlScalar(node) && !isMap(node) && !isSeq(node)) return plainScalar('', dialect, file, near, near);
    const [start, end] = node.range ?? [near, near];
    let value: Value;
    if (isSeq(node)) value = { kind: 'list', items: node.items.map((item) => convert(item, start)), file, start, end };
    else if (isMap(node)) {
      const map = new MapBuilder();
      for (const pair of node.items) {
        const key = convert(pair.key, start);
        const child = convert(pair.value, key.end);
        if (isScalar(key) && key.value !== '<<') map.add({ key, value: child });
        else
          for (const merged of child.kind === 'list' ? child.items : [child])
            if (merged.kind === 'map') for (const [name, entry] of merged.entries) map.entries.set(name, entry);
      }
      value = map.build(file, start, end);
    } else {
      const text = node.source ?? '';
      const style = node.type?.startsWith('BLOCK') ? 'block' : 'quoted';
      if (node.tag === '!vault') value = { kind: 'unknown', reason: 'vault', text, file, start, end };
      else if (node.type === 'PLAIN') value = plainScalar(text, dialect, file, start, end);
      else value = { kind: 'string', value: text, style, file, start, end };
    }
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  }

  const text = file.text.replace(/^cat .*<<.*$|^EOF$/gm, (line) => ' '.repeat(line.length));
  for (const document of parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })) {
    const [error] = document.errors;
    if (error) problems.push({ kind: 'yaml', at: file.span(error.pos[0], error.pos[0]), message: error.message });
    else documents.push(convert(document.contents, 0));
  }
  return { documents, problems };
}

const PARSERS: Record<Dialect, (file: SourceFile) => Parsed> = {
  ansible: memoize((file) => parse(file, 'ansible')),
  go: memoize((file) => parse(file, 'go')),
  kubernetes: memoize((file) => parse(file, 'kubernetes')),
};

/** Reads YAML as the dialect's tool does. A file with only comments has no documents. */
export function parseYaml(file: SourceFile, dialect: Dialect): Parsed {
  return PARSERS[dialect](file);
}
