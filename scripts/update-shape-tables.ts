// Rewrites one table in src/kubernetes/shapes/data:
//   kubernetes CLONE    a clone of kubernetes/api; it writes served.json too
//   flux CLONE...       clones of Flux's controllers
//   argo CLONE          a clone of argoproj/argo-cd
//   cilium CLONE        a clone of datreeio/CRDs-catalog, which has Cilium's CRDs as JSON schemas
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareMinors } from '../src/core/version.js';
import { draftOfKind, kindsDefinedIn, type OpenApi } from './shape-tables/definitions.js';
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
  NodeConfig PodIPPool`.split(/\s+/);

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

/** The catalogue has no tags, so every revision of a schema counts. */
function writeCilium(clone: string): void {
  const kinds: Kinds = {};
  for (const kind of CILIUM_KINDS)
    for (const version of ['v2alpha1', 'v2']) {
      const path = `cilium.io/cilium${kind.toLowerCase()}_${version}.json`;
      for (const commit of git(clone, 'log', '--reverse', '--diff-filter=AM', '--format=%H', '--', path).match(
        /\w+/g,
      ) ?? []) {
        const schema = JSON.parse(git(clone, 'show', `${commit}:${path}`)) as OpenApi;
        addRelease(kinds, { [`cilium.io/${version} Cilium${kind}`]: draftOfKind(schema) });
      }
    }
  write('cilium', packed(kinds));
}

const [table, ...sources] = process.argv.slice(2);
if (sources[0] === undefined) throw new Error('Give the name of a table, and then its sources.');
if (table === 'kubernetes') writeKubernetes(sources[0]);
else if (table === 'flux') writeDefinitions(table, filesAtTags(sources, '0.13', 'config/crd/bases', 2));
else if (table === 'argo') writeDefinitions(table, filesAtTags(sources, '2.4', 'manifests/crds', 5));
else if (table === 'cilium') writeCilium(sources[0]);
else throw new Error('The tables are kubernetes, flux, argo and cilium.');
