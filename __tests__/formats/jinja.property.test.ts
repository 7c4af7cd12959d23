import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { templates, VARIABLES } from '../../scripts/oracles/jinja-templates.mjs';
import { nameUses, parseTemplateFile, renderTemplate, unknownAt } from '../../src/formats/jinja/index.js';
import { parseJson } from '../../src/formats/json/index.js';
import { SourceFile } from '../../src/core/source-file.js';
import { valueAt } from '../../src/core/value.js';
import { runs } from '../support/properties.js';

const [root] = parseJson(new SourceFile('variables.json', VARIABLES)).documents;
const variables = (name) => valueAt(root, name);
const WORDS = `{{ }} {% %} {# #} - + ( ) [ ] { } ' " \\ | , . : = ~ * if else endif for in endfor set macro raw endraw not is name 1 \n é`;
const noise = fc.array(fc.constantFrom(' ', ...WORDS.split(' ')), { maxLength: 30 }).map((words) => words.join(''));
const damaged = fc.tuple(templates, fc.nat(), fc.nat(4), noise).map(([[text], at, length, extra]) => {
  const start = at % text.length;
  return text.slice(0, start) + extra.slice(0, length) + text.slice(start + length);
});
const sources = fc.oneof(
  noise,
  damaged,
  templates.map(([text]) => text),
);
const parse = (text) => parseTemplateFile(new SourceFile('t.j2', text));
const outputOf = (template, scope) => renderTemplate(template, scope).pieces?.map(({ kind, text }) => [kind, text]);

test('any text gives places inside their files, and the same output twice', () => {
  fc.assert(
    fc.property(sources, (text) => {
      const template = parse(text);
      const extents = [...nameUses(template), ...(template.fault ? [template.fault] : [])];
      const spans = (renderTemplate(template, variables).pieces ?? []).map(({ from }) => from);
      for (const { file, start, end } of [...extents.map(template.locate), ...spans])
        expect(start >= 0 && start <= end && end <= file.text.length).toBe(true);
      expect(outputOf(parse(text), variables)).toEqual(outputOf(template, variables));
    }),
    runs(600),
  );
});

test('hiding a variable never changes what is known', () => {
  const isWhole = (output) => output?.every(([kind]) => kind === 'literal' || kind === 'value');
  fc.assert(
    fc.property(templates, fc.nat(), ([text], choice) => {
      const template = parse(text);
      const names = nameUses(template).map(({ name }) => name);
      const hidden = names[choice % names.length];
      const full = outputOf(template, variables);
      const partial = outputOf(template, (name) => (name === hidden ? unknownAt(root) : variables(name)));
      if (isWhole(partial) && isWhole(full)) expect(partial).toEqual(full);
    }),
    runs(600),
  );
});
