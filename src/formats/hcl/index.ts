import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import { walk, type MapValue } from '../../core/value.js';
import { keyText } from '../building.js';
import { parseJson } from '../json/index.js';
import type { Parsed, Problem } from '../problem.js';
import { terraformStops } from './mistakes.js';
import { readTfvars, repeatProblem } from './tfvars.js';

export { parseConfiguration, type Variable } from './configuration.js';
export { ANY, type Type } from './types.js';

function refused(problem: Problem): Parsed {
  return { documents: [], problems: [problem] };
}

/** Unlike most readers of JSON, Terraform refuses a repeated key. At the top, "//" marks a comment. */
function repeatsIn(root: MapValue): Problem[] {
  const repeats: Problem[] = [];
  walk(root, (value) => {
    if (value.kind !== 'map') return;
    for (const first of value.replaced ?? []) {
      const last = value.entries.get(keyText(first.key));
      if (last && !(value === root && last.key.value === '//'))
        repeats.push({ kind: 'json', ...repeatProblem(last.key, first) });
    }
  });
  return repeats;
}

function readJson(file: SourceFile): Parsed {
  if (file.encoding === 'utf-8-bom')
    return refused({
      kind: 'encoding',
      at: file.lineSpan(1),
      message: 'the file starts with a byte order mark, which Terraform does not accept in JSON',
      help: terraformStops('Invalid start of value', 'Save the file as UTF-8 without a BOM.'),
    });
  const parsed = parseJson(file);
  const [root] = parsed.documents;
  if (!root) return parsed;
  if (root.kind !== 'map')
    return refused({
      kind: 'json',
      at: file.lineSpan(file.position(root.start).line),
      message: 'the file is not an object of variable names and values',
      help: terraformStops('Root value must be object', 'Write it as { "name": value }.'),
    });
  const problems = repeatsIn(root);
  const entries = new Map([...root.entries].filter(([name]) => name !== '//'));
  return { documents: problems.length > 0 ? [] : [{ ...root, entries, replaced: undefined }], problems };
}

/** A `.tfvars` or `.tfvars.json` file as one mapping. What is computed, or filled in as `${NAME}`, is unknown. */
export const parseTfvars = memoize((file: SourceFile): Parsed => {
  if (file.encoding.startsWith('utf-16'))
    return refused({
      kind: 'encoding',
      at: file.lineSpan(1),
      message: 'the file is saved as UTF-16, which Terraform cannot read',
      help: terraformStops(
        'Invalid character encoding',
        'Windows PowerShell writes it by default. Save the file as UTF-8.',
      ),
    });
  return file.path.endsWith('.json') ? readJson(file) : readTfvars(file);
});
