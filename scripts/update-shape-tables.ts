// Rewrites one table in src/kubernetes/shapes/data:
//   kubernetes CLONE    a clone of kubernetes/api; it writes served.json too
//   flux CLONE...       clones of Flux's controllers
//   argo CLONE          a clone of argoproj/argo-cd
//   cilium CLONE        a clone of datreeio/CRDs-catalog, which has Cilium's CRDs as JSON schemas
//   operators CLONE     the same clone, for the kinds that shape-tables/catalog.ts lists
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareMinors } from '../src/core/version.js';
import { kindsInCatalog, OPERATORS } from './shape-tables/catalog.js';
import { kindsDefinedIn } from './shape-tables/definitions.js';
import { addRelease, git, minorTags, packed, type Kinds } from './shape-tables/draft.js';
import { METADATA, readRelease, SELECTOR, type Lifecycle } from './shape-tables/go-types.js';

/** These two groups are not in kubernetes/api. */
const REMOVED_ELSEWHERE: Record<string, Lifecycle> = {
  'apiextensions.k8s.io/v1beta1 CustomResourceDefinition': { until: '1.22', replacement: 'apiextensions.k8s.io/v1' },
  'apiregistration.k8s.io/v1beta1 APIService': { until: '1.22', replacement: 'apiregistration.k8s.io/v1' },
};

/** Those that people write, without the prefix "Cilium". The catalog's LocalRedirectPolicy lacks fields, so it is left out. */
const CILIUM_KINDS = `BGPAdvertisement BGPClusterConfig BGPNodeConfigOverride BGPPeerConfig BGPPeeringPolicy CIDRGroup
  ClusterwideNetworkPolicy EgressGatewayPolicy L2AnnouncementPolicy LoadBalancerIPPool NetworkPolicy
  NodeConfig PodIPPool`.replace(/\w+/g, 'Cilium$&');

function write(name: string, table: object): void {
  writeFileSync(join(import.meta.dirname, `../src/kubernetes/shapes/data/${name}.json`), `${JSON.stringify(table)}\n`);
}

function writeKubernetes(clone: string): void {
  const tags = minorTags(clone, '0.19');
  const releases = tags.map((tag) => `1.${tag.split('.')[1] ?? ''}`);
  const [kinds, removals]: [Kinds, Record<string, Lifecycle>] = [{}, { ...REMOVED_ELSEWHERE }];
  for (const [index, tag] of tags.entries()) {
    const read = readRelease(clone, tag);
    addRelease(kinds, read.kinds, releases[index]);
    Object.assign(removals, read.removals);
  }
  const [oldest = '', newest = ''] = [releases[0], releases.at(-1)];
  const stable = Object.keys(kinds).filter((key) => !key.includes('beta'));
  const removed = Object.entries(removals)
    .filter(([, { until }]) => compareMinors(until, newest) <= 0)
    .map(([key, { until, replacement }]): [string, Lifecycle] => {
      // The replacement that upstream names may since have gone too.
      const [group = '', kind = ''] = [(replacement ?? key).split('/')[0], key.split(' ')[1]];
      const successor = stable.findLast((each) => each.startsWith(`${group}/`) && each.endsWith(` ${kind}`));
      return [key, { until, replacement: successor?.split(' ')[0] ?? REMOVED_ELSEWHERE[key]?.replacement }];
    });
  write('kubernetes', packed({ ...kinds, metadata: METADATA, selector: SELECTOR }));
  write('served', { coverage: { tool: 'Kubernetes', oldest, newest }, removed: Object.fromEntries(removed) });
}

function writeDefinitions(name: string, texts: Iterable<string>): void {
  const kinds: Kinds = {};
  for (const text of new Set(texts)) addRelease(kinds, kindsDefinedIn(text));
  write(name, packed(kinds));
}

function* filesAtTags(clones: readonly string[], oldest: string, folder: string, step = 1): Generator<string> {
  for (const clone of clones)
    for (const tag of minorTags(clone, oldest).filter((_, index, { length }) => (length - 1 - index) % step === 0))
      for (const path of git(clone, 'ls-tree', '-r', '--name-only', tag, folder).match(/^.+\.yaml$/gm) ?? [])
        yield git(clone, 'show', `${tag}:${path}`);
}

const [table, ...sources] = process.argv.slice(2);
if (sources[0] === undefined) throw new Error('Give the name of a table, and then its sources.');
if (table === 'kubernetes') writeKubernetes(sources[0]);
else if (table === 'flux') writeDefinitions(table, filesAtTags(sources, '0.13', 'config/crd/bases', 2));
else if (table === 'argo') writeDefinitions(table, filesAtTags(sources, '2.4', 'manifests/crds', 5));
else if (table === 'cilium') write(table, packed(kindsInCatalog(sources[0], { 'cilium.io': CILIUM_KINDS })));
else if (table === 'operators') write(table, packed(kindsInCatalog(sources[0], OPERATORS)));
else throw new Error('The tables are kubernetes, flux, argo, cilium and operators.');
