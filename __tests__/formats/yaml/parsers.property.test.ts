import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { documentFor } from '../../../scripts/oracles/yaml-documents.mjs';
import { spanOf } from '../../../src/core/diagnostic.js';
import { attempt, Rejection } from '../../../src/formats/building.js';
import { parseJson } from '../../../src/formats/json/index.js';
import type { Parsed } from '../../../src/formats/problem.js';
import { parseToml } from '../../../src/formats/toml/index.js';
import { GaveUp, parseOrdinary } from '../../../src/formats/yaml/fast-path.js';
import { parseGeneral } from '../../../src/formats/yaml/general-parser.js';
import { embeddedDocument, parseYaml } from '../../../src/formats/yaml/index.js';
import { TreeBuilder } from '../../../src/formats/yaml/tree-builder.js';
import { SourceFile, traceToFile, type Span } from '../../../src/core/source-file.js';
import { toPlain, walk } from '../../../src/core/value.js';
import { runs } from '../../support/properties.js';

const documents = fc.nat().map((seed): string => documentFor(seed));
const dialects = fc.constantFrom('ansible' as const, 'go' as const, 'kubernetes' as const);
const PIECES = [...'a1 \n\t:-,#"\'[]{}&*!|>?=.\\%\r', ': ', '- ', '---', '<<', '\u00a0', 'cat <<EOF\n', 'EOF'];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));

function dump(value: unknown): string {
  return JSON.stringify(value, (key, item) => {
    if (key === 'file') return undefined;
    return item instanceof Map ? [...item] : typeof item === 'bigint' ? String(item) : item;
  });
}

function spansOf({ documents: roots, problems }: Parsed): Span[] {
  const spans = problems.flatMap(({ at, fix }) => [spanOf(at), ...(fix?.edits.map((edit) => edit.at) ?? [])]);
  for (const root of roots) walk(root, (value, entry) => spans.push(value, ...(entry ? [entry.key] : [])));
  return spans;
}

function outside(spans: readonly Span[]) {
  return spans.filter(({ file, start, end }) => !(start >= 0 && start <= end && end <= file.text.length)).map(dump);
}

test('the fast path gives the tree and the spans of the general parser, or gives up', () => {
  let compared = 0;
  fc.assert(
    fc.property(documents, dialects, (document, dialect) => {
      // Markers, directives and rare line breaks are dealt with before either parser starts.
      const text = document.replace(/\r(?!\n)|\u0085/g, '\n').replace(/^(?:---|\.\.\.|%).*/gm, '');
      const file = new SourceFile('a.yml', text);
      const tree = () => new TreeBuilder(file, dialect, { values: 0, aliased: 0, tokens: 0 });
      const fast = attempt(() => parseOrdinary(text, 0, tree()));
      if (fast instanceof GaveUp) return;
      const general = attempt(() => parseGeneral(text, 0, tree()));
      if (fast instanceof Rejection) expect(general instanceof Rejection || general.kind === 'malformed').toBe(true);
      else expect(dump(fast)).toBe(dump(general));
      compared += 1;
    }),
    runs(1500),
  );
  expect(compared).toBeGreaterThan(500);
});

test('the fast path folds unevenly indented text as the general parser does', () => {
  const lines = fc.array(fc.constantFrom('', '  a', '  b c ', '   d', '     e\t', '  # f'), { maxLength: 8 });
  fc.assert(
    fc.property(fc.constantFrom('>', '>-'), lines, (header, rest) => {
      const text = `key: ${header}\n  first\n${rest.join('\n')}\nnext: 1\n`;
      const tree = () => new TreeBuilder(new SourceFile('a.yml', text), 'go', { values: 0, aliased: 0, tokens: 0 });
      expect(dump(parseOrdinary(text, 0, tree()))).toBe(dump(parseGeneral(text, 0, tree())));
    }),
    runs(300),
  );
});

test('any text gives the same result twice, with every span inside the file', () => {
  fc.assert(
    fc.property(fc.oneof(documents, noise), dialects, (text, dialect) => {
      for (const parse of [(file: SourceFile) => parseYaml(file, dialect), parseJson, parseToml]) {
        const parsed = parse(new SourceFile('a.yml', text));
        expect(outside(spansOf(parsed))).toEqual([]);
        expect(dump(parse(new SourceFile('a.yml', text)))).toBe(dump(parsed));
      }
    }),
    runs(400),
  );
});

test('every place in an embedded document leads to a place in its file', () => {
  fc.assert(
    fc.property(documents, (text) => {
      for (const root of parseYaml(new SourceFile('a.yml', text), 'go').documents)
        walk(root, (value) => {
          if (value.kind !== 'string') return;
          const inner = embeddedDocument(value, 'inner');
          const spans = [...spansOf(parseYaml(inner, 'go')), inner.span(0, inner.text.length)];
          expect(outside(spans.map((span) => traceToFile(span).span))).toEqual([]);
        });
    }),
    runs(150),
  );
});

test('JSON is read as JSON.parse reads it', () => {
  const texts = fc.oneof(fc.json(), noise);
  fc.assert(
    fc.property(texts, (text) => {
      const ours = parseJson(new SourceFile('a.json', text)).documents.map(toPlain);
      let expected: unknown[] = [];
      try {
        expected = [JSON.parse(text)];
      } catch {
        // Not JSON, so there must be no document.
      }
      expect(JSON.stringify(ours)).toBe(JSON.stringify(expected));
    }),
    runs(300),
  );
});
