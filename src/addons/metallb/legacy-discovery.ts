import type { SourceFile, Span } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { entryAt, itemsAt, stringAt, valueAt, walk, type StringValue, type Value } from '../../core/value.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { reportProblems } from '../../kubernetes/index.js';
import { listChecked } from '../../repo/listing.js';
import type { Db } from '../../workspace/query.js';

/** The configuration that MetalLB read from a ConfigMap up to v0.12. */
export interface LegacyConfig {
  readonly root: Value;
  /** Its `address-pools` key. */
  readonly at: Span;
  /** The outermost document that holds it, such as a HelmRelease. */
  readonly holder: Value;
}

const POOLS = 'address-pools';
const POOLS_KEY = /(?:^[ \t]{0,80}|["'{]|\\n {0,80})address-pools["']? ?:/m;
const KIND = 'metallb-legacy';
/** Keys whose text is Helm values, in Argo CD, K3s and k0s resources and in the ConfigMaps that Flux reads. */
const VALUES_KEYS = new Set(['values', 'valuesContent', 'values.yaml']);

function hasPoolsKey(text: string): boolean {
  return text.includes(POOLS) && POOLS_KEY.test(text);
}

/** Also the ConfigMap in which that key is misspelt. */
export function mayHoldLegacyConfig(text: string): boolean {
  return hasPoolsKey(text) || (text.includes('metallb-system') && /^ {1,8}config: *\|/m.test(text));
}

/** Other programs have address pools too. */
function isBareConfig(root: Value): boolean {
  return itemsAt(root, POOLS).some((pool) => entryAt(pool, 'addresses') ?? entryAt(pool, 'protocol'));
}

function configOfConfigMap(map: Value): StringValue | undefined {
  const text = stringAt(map, 'kind')?.value === 'ConfigMap' ? stringAt(map, 'data', 'config') : undefined;
  const [name, namespace] = ['name', 'namespace'].map((key) => stringAt(map, 'metadata', key)?.value);
  return text && (hasPoolsKey(text.value) || (name === 'config' && namespace === 'metallb-system')) ? text : undefined;
}

function documentsOf(file: SourceFile, db: Db, isOwn: (text: string) => boolean): readonly Value[] {
  const { documents, problems } = parseYaml(file, file.derivation?.kind === 'embedded' ? 'go' : 'kubernetes');
  return reportProblems(file, problems, db, { kind: KIND, isOwn }) ? documents : [];
}

function configsIn(document: Value, db: Db): Value[] {
  if (isBareConfig(document)) return [document];
  const parsed = (text: StringValue, name: string): readonly Value[] =>
    documentsOf(embeddedDocument(text, name), db, () => true);
  const found: Value[] = [];
  walk(document, (value, entry) => {
    const key = entry?.value === value ? String(entry.key.value) : '';
    const inConfigMap = configOfConfigMap(value);
    if (inConfigMap) found.push(...parsed(inConfigMap, 'config'));
    if (key === 'configInline' && valueAt(value, POOLS)) found.push(value);
    if (value.kind !== 'string' || !hasPoolsKey(value.value)) return;
    if (key === 'configInline') found.push(...parsed(value, key));
    if (VALUES_KEYS.has(key)) found.push(...parsed(value, key).flatMap((values) => configsIn(values, db)));
  });
  return found.filter(({ kind }) => kind === 'map');
}

/** Finds the legacy form in a ConfigMap, in Helm values wherever they stand, or as a file of its own. */
export function findLegacyConfigs(file: SourceFile, db: Db): LegacyConfig[] {
  const isOwn = (text: string): boolean => hasPoolsKey(text) && /\b(layer2|bgp)\b/.test(text);
  const configs = documentsOf(file, db, isOwn).flatMap((holder) =>
    configsIn(holder, db).map((root) => ({
      root: withUnknowns(root),
      at: entryAt(root, POOLS)?.key ?? root,
      holder,
    })),
  );
  if (configs.length > 0) listChecked(db, file.path, KIND);
  return configs;
}
