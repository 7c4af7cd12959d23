import { spanOf } from '../../core/diagnostic.js';
import { memoize } from '../../core/collections.js';
import { textOf, type SourceFile } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { encodingProblem, PASTED_CHARACTER } from '../characters.js';
import { parseAnsibleJson, parseJson } from '../json/index.js';
import type { Parsed } from '../problem.js';
import { READERS, type Dialect } from './dialects.js';
import { parseStream } from './stream.js';

export type { Dialect } from './dialects.js';
export { embeddedDocument } from './embedded.js';

/** Failing as JSON costs more than reading a small file as YAML. */
const OPENS_AS_JSON = /^\s*(?:[[{"\d]|-[\dI]|true|false|null|NaN|Infinity)/;

/** Ansible and Kubernetes try JSON first, whatever a file is called. A byte order mark makes it YAML to Ansible. */
function asJson(file: SourceFile, dialect: Dialect): Parsed | undefined {
  if (dialect === 'ansible')
    return file.encoding === 'utf-8-bom' || !OPENS_AS_JSON.test(file.text) ? undefined : parseAnsibleJson(file);
  return dialect === 'kubernetes' && /^\s*\{/.test(file.text) ? parseJson(file) : undefined;
}

/** YAML would take such a character for text, and so read something else than was meant. */
function stopsAtPastedCharacter({ problems: [problem] }: Parsed): boolean {
  return problem !== undefined && PASTED_CHARACTER.test(textOf(spanOf(problem.at)));
}

function parse(file: SourceFile, dialect: Dialect): Parsed {
  const json = asJson(file, dialect);
  const isJson = json?.problems.every(({ kind }) => kind === 'limit') ?? false;
  const { encodings, name } = READERS[dialect];
  const misencoded = encodingProblem(file, isJson ? [...encodings, 'latin1'] : encodings, name);
  if (misencoded) return { documents: [], problems: [misencoded] };
  if (json && isJson) return json;
  const yaml = parseStream(file, dialect);
  // Broken JSON is broken YAML too, but is better explained as what it was meant to be.
  const meantAsJson =
    json &&
    (yaml.problems[0]?.kind === 'yaml' || stopsAtPastedCharacter(json)) &&
    /^\s*(?:\[\s*)?\{[\s\u200b]*["\u201c]/.test(file.text);
  return meantAsJson && file.path.endsWith('.json') ? json : yaml;
}

const readings = memoize<SourceFile, Partial<Record<Dialect, Parsed>>>(() => ({}));

/**
 * Reads YAML as the dialect's tool does. A file with only comments has no documents; `---` alone is one null document.
 * A heredoc wrapper is a problem, but the documents inside it are still read.
 */
export function parseYaml(file: SourceFile, dialect: Dialect): Parsed {
  return (readings(file)[dialect] ??= parse(file, dialect));
}

const OTHER_FORMAT = /\.(?:ini|cfg|toml|tf|tfvars|hcl|sh|bash)$/;

/** The YAML documents in a file of any kind, for code that does not know whose it is. The file alone decides. */
export function yamlIn(file: SourceFile): readonly Value[] {
  const name = file.derivation?.name ?? file.path;
  if (OTHER_FORMAT.test(name) || file.text.startsWith('#!')) return [];
  // Almost any text is a YAML scalar, so one counts only in a file that is named as YAML.
  const read = (dialect: Dialect): Value[] =>
    parseYaml(file, dialect).documents.filter(({ kind }) => kind === 'map' || kind === 'list' || /\.ya?ml$/.test(name));
  const isManifest = /^apiVersion:/m.test(file.text);
  const likeliest = read(isManifest ? 'kubernetes' : 'ansible');
  return likeliest.length > 0 ? likeliest : read(isManifest ? 'ansible' : 'go');
}
