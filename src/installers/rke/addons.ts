import { embeddedDocument } from '../../formats/yaml/index.js';
import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt } from '../../core/value.js';
import type { RkeConfig } from './config.js';

/** The manifests under `addons`, as a document of their own. */
export const inlineAddons = memoize(({ root }: RkeConfig): SourceFile | undefined => {
  const addons = stringAt(root, 'addons');
  return addons && addons.value.trim() !== '' ? embeddedDocument(addons, 'addons.yaml') : undefined;
});
