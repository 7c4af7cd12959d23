import type { SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import type { Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import type { Lookalike } from '../../repo/lookalikes.js';
import { manifestsIn, type Manifest } from '../manifest.js';
import { isTemplate } from '../templating.js';
import { builtInKinds, isKnownKind, operatorKinds, removalOf, tableFor, typeOf } from './tables.js';

const ENVELOPE = ['apiVersion', 'kind', 'metadata'];
const ENVELOPE_LINES = ENVELOPE.map((key) => new RegExp(`^ ?${key}(?:[: ]|\\r?$)`, 'im'));

/** Two of the three keys are there, and the third is misspelt. */
function hasMistypedKey(document: Value): boolean {
  const keys = document.kind === 'map' ? [...document.entries.keys()] : [];
  const lacking = ENVELOPE.filter((key) => !keys.includes(key));
  return lacking.length === 1 && keys.some((key) => didYouMean(key, lacking) !== undefined);
}

/** Another version of a known kind is no typo: it may be newer than our data. */
function hasMistypedType(object: Manifest): boolean {
  if (isKnownKind(object) || operatorKinds().kinds.has(typeOf(object)) || removalOf(object)) return false;
  const apiVersion = object.apiVersion.toLowerCase();
  const versionOf = (type: string): string | undefined => /(\w+) /.exec(type)?.[1];
  const { kinds } = tableFor({ ...object, apiVersion }) ?? builtInKinds();
  const alike = [...kinds.keys(), ...operatorKinds().kinds.keys()].filter(
    (type) => versionOf(type) === versionOf(`${apiVersion} `),
  );
  return didYouMean(typeOf(object), alike, 1) !== undefined;
}

function isDamaged(file: SourceFile): boolean {
  const { path, text } = file;
  if (path.endsWith('.j2') || ENVELOPE_LINES.filter((line) => line.test(text)).length < 2) return false;
  const { documents, problems } = parseYaml(file, 'kubernetes');
  if (problems.length > 0) return !isTemplate(text);
  return documents.some(hasMistypedKey) || manifestsIn(file).manifests.some(hasMistypedType);
}

/** Any Kubernetes object that a typo keeps from being read as what it is. */
export const likeObject: Lookalike = {
  isDamaged,
  reason: 'it looks like a manifest, but is not valid YAML or has a typo in apiVersion, kind or metadata',
};
