import type { Value } from '../../../core/value.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { estates } from '../../discovery/estate.js';
import { deliveredYaml } from '../../playbooks/delivered-yaml.js';
import { documentOf } from '../../playbooks/files.js';
import { runFiles } from '../../playbooks/run-files.js';

/** Each document that Ansible loads or delivers, once. A template with branches may repeat itself on purpose. */
export const loadedDocuments = defineQuery('documents that Ansible loads', (db): readonly Value[] => {
  const ofRuns = db.get(runFiles).filter(({ kind }) => kind !== 'template' && kind !== 'copied');
  const all = [
    ...ofRuns.flatMap(({ file }) => documentOf(file) ?? []),
    ...db.get(estates).flatMap((estate) => [...estate.documents()]),
  ];
  const delivered = db
    .get(deliveredYaml)
    .filter(({ path }) => db.read(path)?.text.includes('{%') === false)
    .flatMap((file) => parseYaml(file, 'ansible').documents);
  return [...new Map([...delivered, ...all].map((root) => [root.file, root])).values()];
});
