// Collects the words and fields that the schemas and the rules know. A report may show a value that is made of them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const output = join(root, 'src/formats/schema/compiled/vocabulary');

function textsIn(folder: string, wanted: RegExp): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => wanted.test(path) && !/compiled|commits\.json/.test(path))
    .map((path) => readFileSync(join(root, folder, path), 'utf8'));
}

const schemas = textsIn('schemas', /\.json$/);
const text = [...schemas, ...textsIn('src', /\.(ts|json)$/)].join('\n').replace(/\\[a-z]/g, ' ');
const plainWords = text.match(/[A-Z]{2,20}(?![a-z\d])|[A-Za-z][a-z]{0,19}(?![a-z\d])/g) ?? [];
/** Such as RKE2 and ed25519. The passwords of the rules' examples are left out. */
const withDigits = (text.match(/\b[A-Za-z]+\d[A-Za-z\d]{0,20}\b/g) ?? []).filter(
  (word) => !/hunter|pass|s[e3]cr|admin|abc|123/i.test(word),
);
/** Common settings that no schema lists. */
const EVERYDAY =
  `ssd hdd nvme gpu fqdns ips xfs zfs btrfs ext4 lvm utc gmt europe america asia london berlin paris east west north south
  dev qa uat stage staging prod production ubuntu debian centos rocky alma fedora alpine amd64 arm64 nginx apache haproxy postgres
  postgresql mysql mariadb redis grafana prometheus chrony ntp small medium large blue green canary daily weekly monthly`.split(
    /\s+/,
  );
const words = [...plainWords, ...withDigits, ...EVERYDAY].map((word) => word.toLowerCase());

/** A field that takes a choice, a number, a boolean or a set form holds no free text, and so no secret. */
const CONSTRAINED = /"(?:enum|const|pattern|format)":|"(?:integer|number|boolean)"/;
const fields = new Set<string>();
for (const source of schemas) {
  const { definitions = {} } = JSON.parse(source) as { definitions?: Record<string, unknown> };
  const inFull = (schema: unknown): string =>
    JSON.stringify(schema).replace(/"#\/definitions\/([^"]+)"/g, (_, name: string) =>
      JSON.stringify(definitions[name]),
    );
  JSON.parse(source, (key, value: object) => {
    for (const [name, schema] of key === 'properties' ? Object.entries(value) : []) {
      const shape = inFull(schema);
      if (CONSTRAINED.test(shape) && !/"object"|roperties"/.test(shape)) fields.add(name);
    }
    return value;
  });
}

const listed = (items: Iterable<string>): string => JSON.stringify([...new Set(items)].sort().join(' '));
writeFileSync(`${output}.js`, `export const words = ${listed(words)};\nexport const fields = ${listed(fields)};\n`);
writeFileSync(`${output}.d.ts`, 'export declare const words: string;\nexport declare const fields: string;\n');
