import { stringValue } from '../../core/make-value.js';
import type { Fragment } from '../../cluster/fragment.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { fromPlain, itemsAt, stringAt, valueAt, type Entry, type StringValue, type Value } from '../../core/value.js';
import { invocationsIn, maskedText } from '../../formats/shell/index.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { valuesOf } from '../../repo/commands.js';
import { findDocuments } from '../../repo/documents.js';
import { hasRole } from '../../repo/files.js';
import { listChecked } from '../../repo/listing.js';
import { isScript } from '../../repo/shell/index.js';
import type { Db } from '../../workspace/query.js';
import { CONFIG_MAP_NAME, generatedConfigMaps } from './config-maps.js';
import { addKubeVipPools } from './provider-config.js';

const CREATES = /^(k3s )?kubectl\b.{0,200}\bcreate (configmap|cm)\b.* kubevip /;

function mayGenerateConfigMap(file: SourceFile): boolean {
  if (!file.text.includes(CONFIG_MAP_NAME)) return false;
  return hasRole(file.path, 'kustomization') || (file.text.includes('--from-literal') && isScript(file));
}

/** A literal is split at its first equals sign, and its value loses its quotes. */
function entryOf(literal: StringValue): [string, Entry][] {
  const [, name, , value = ''] = /^([\w.-]+)=(["']?)(.*)\2$/s.exec(literal.value) ?? [];
  return name === undefined
    ? []
    : [[name, { key: stringValue(literal, name), value: withUnknowns(stringValue(literal, value)) }]];
}

function fragmentOf(at: Span, literals: readonly Value[], partial: boolean, db: Db): Fragment {
  const entries = new Map(literals.flatMap((item) => (item.kind === 'string' ? entryOf(item) : [])));
  const pools = addKubeVipPools(db, { at, entries, partial: partial || entries.size < literals.length });
  listChecked(db, at.file.path, 'kube-vip');
  return { path: at.file.path, at, pools };
}

function inCommands(script: SourceFile, db: Db): Fragment[] {
  return invocationsIn(script).flatMap(({ argv }) => {
    const line = argv.map(({ text }) => text).join(' ');
    const words = CREATES.test(line) ? valuesOf(argv, '--from-literal') : [];
    const literals = words.map((word) => fromPlain(maskedText(word), word.at));
    return literals[0] ? fragmentOf(literals[0], literals, /--from-(env-)?file/.test(line), db) : [];
  });
}

function inKustomization(file: SourceFile, db: Db): Fragment[] {
  const isBuilt = db.get(generatedConfigMaps).some(({ at, written }) => at.file === file || written.file === file);
  if (isBuilt) return [];
  return itemsAt(parseYaml(file, 'kubernetes').documents[0], 'configMapGenerator').flatMap((generator) => {
    const name = stringAt(generator, 'name');
    const partial = ['behavior', 'envs', 'files'].some((key) => valueAt(generator, key));
    return name?.value === CONFIG_MAP_NAME ? fragmentOf(name, itemsAt(generator, 'literals'), partial, db) : [];
  });
}

/** Reads the provider's ConfigMap where a kustomization or `kubectl create` makes it from literals. */
export function generatedFragments(db: Db): Fragment[] {
  return findDocuments(db, mayGenerateConfigMap).flatMap((file) =>
    (isScript(file) ? inCommands : inKustomization)(file, db),
  );
}
