import { fragmentOfRelease } from '../../cluster/add-ons.js';
import { attach } from '../../cluster/attachment.js';
import { fragments, type Fragment } from '../../cluster/fragment.js';
import { stringAt, fromPlain } from '../../core/value.js';
import { parseJson } from '../../formats/json/index.js';
import { problems } from '../../formats/problem.js';
import { embeddedDocument } from '../../formats/yaml/index.js';
import { configMaps } from '../../kubernetes/config-map.js';
import { helmReleases } from '../../kubernetes/helm/release.js';
import { chartValue } from '../../kubernetes/helm/settings.js';
import { withLayers } from '../../kubernetes/kustomize/layers.js';
import { isTemplate } from '../../kubernetes/templating.js';
import { listChecked } from '../../repo/listing.js';
import type { System } from '../../repo/system.js';
import { supply, type Db } from '../../workspace/query.js';
import { flannelConfigs } from './config.js';
import flannelNetwork from './rules/flannel-network.js';

export { flannelConfigs };

const NAME = 'kube-flannel-cfg';
const KEY = 'net-conf.json';

function flannelFragments(db: Db): Fragment[] {
  const candidates = db.get(configMaps).filter(({ name }) => name === NAME);
  for (const { at } of candidates) listChecked(db, at.file.path, 'flannel');
  return withLayers(db, candidates).flatMap(({ root, at, isPatched }) => {
    const text = stringAt(root, 'data', KEY);
    if (!text || isPatched || isTemplate(text.value)) return [];
    const parsed = parseJson(embeddedDocument(text, KEY));
    for (const problem of parsed.problems) db.note(problems, problem);
    return { path: at.file.path, at, attachments: parsed.documents.map((config) => attach(flannelConfigs, config)) };
  });
}

/** The chart writes the same file from its values. */
function chartFragments(db: Db): Fragment[] {
  const releases = db.get(helmReleases).filter(({ chart, folder }) => chart === 'flannel' && folder === undefined);
  return releases.map((release) => {
    const network = chartValue(release, 'podCidr', '10.244.0.0/16');
    const configs = network.known ? [attach(flannelConfigs, fromPlain({ Network: network.value }, network.at))] : [];
    return fragmentOfRelease(release, releases, configs);
  });
}

export const flannel: System = {
  name: 'flannel',
  rules: [flannelNetwork],
  supplies: [supply(fragments, flannelFragments), supply(fragments, chartFragments)],
};
