import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';

/** For each import that leads back to a file on its own path, the files of that circle. */
function circlesIn(imports: Map<string, string[]>) {
  const circles: string[] = [];
  const seen = new Set<string>();
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
  };
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

const importsOf = (file: string) =>
  [...readFileSync(join('src', file), 'utf8').matchAll(/(?:from |import\()'(\.[^']*)\.js'/g)].map(([, target]) =>
    join(dirname(file), `${target}.ts`),
  );

test('no file imports itself through others, even for a type', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  expect(circlesIn(imports)).toEqual([]);

  imports.set(join('core', 'value.ts'), ['index.ts']);
  expect(circlesIn(imports)).not.toEqual([]);
});
