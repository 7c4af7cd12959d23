import { attach, fragments } from '../../cluster/fragment.js';
import { defineSubject } from '../../finding/subject.js';
import { parseJson } from '../../formats/json/index.js';
import { problems } from '../../formats/problem.js';
import { embeddedDocument } from '../../formats/yaml/index.js';
import { stringAt, type Value } from '../../source/value.js';
import type { Context } from '../system.js';
import { configMaps } from './config-map.js';
import { withLayers } from './kustomize.js';
import { isTemplate } from './templating.js';

const NAME = 'kube-flannel-cfg';
const KEY = 'net-conf.json';

/** The content of Flannel's `net-conf.json`. */
export const flannelConfigs = defineSubject<Value>('Flannel configurations');

export function assembleFlannel(context: Context): void {
  const candidates = context.all(configMaps).filter(({ name }) => name === NAME);
  for (const { at } of candidates) context.checked(at.file.path, 'flannel');
  for (const { root, at, isPatched } of withLayers(context.workspace, candidates)) {
    const text = stringAt(root, 'data', KEY);
    if (!text || isPatched || isTemplate(text.value)) continue;
    const parsed = parseJson(embeddedDocument(text, KEY));
    for (const problem of parsed.problems) context.add(problems, problem);
    const attachments = parsed.documents.map((config) => attach(flannelConfigs, config));
    context.add(fragments, { path: at.file.path, at, attachments });
  }
}
