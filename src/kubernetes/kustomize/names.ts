import { itemsAt, stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import { kustomizationIn } from '../../repo/files.js';
import { fileUse, type Mention, type NameSource } from '../../repo/names.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { allKustomizations, stringsAt } from './kustomization.js';
import { locate } from './paths.js';

const LISTS = [
  ...['resources', 'bases', 'components', 'crds', 'configurations'],
  ...['patchesStrategicMerge', 'generators', 'transformers', 'validators'],
];
const LISTS_OF_MAPPINGS = [
  ...['patches', 'patchesJson6902', 'replacements'],
  ...['configMapGenerator', 'secretGenerator', 'helmCharts'],
];

function entriesOf(root: Value | undefined): StringValue[] {
  const mappings = [valueAt(root, 'openapi'), ...LISTS_OF_MAPPINGS.flatMap((list) => itemsAt(root, list))];
  return [
    ...stringsAt(root, ...LISTS),
    ...mappings.flatMap((item) => [
      ...['path', 'env', 'valuesFile'].flatMap((key) => stringAt(item, key) ?? []),
      ...stringsAt(item, 'envs', 'additionalValuesFiles'),
      ...stringsAt(item, 'files').map((entry) => ({ ...entry, value: entry.value.replace(/^[^=]*=/, '') })),
    ]),
  ];
}

function mentionOf(db: Db, folder: string, at: StringValue): Mention[] {
  const place = locate(db, folder, at.value);
  const path = place.is === 'folder' ? kustomizationIn(db, place.path) : place.is === 'file' ? place.path : undefined;
  return path === undefined ? [] : [fileUse(at, path)];
}

const mentions = defineQuery('files that kustomizations name', (db) =>
  db.get(allKustomizations).flatMap(({ folder, root }) => entriesOf(root).flatMap((at) => mentionOf(db, folder, at))),
);

export const kustomizeNames: NameSource = { mentions: (db) => db.get(mentions) };
