import { effectiveInventories, rejectedInventories } from '../../ansible/discovery/registry.js';
import { overrunsOf } from '../../ansible/templating/overruns.js';
import { isInstalled } from '../../cluster/cluster.js';
import { environments } from '../../cluster/fleet/environments.js';
import { groupBy } from '../../core/collections.js';
import { toPlain, valueAt, type StringValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { Schema } from '../../formats/schema/subschemas.js';
import type { Db } from '../../workspace/query.js';
import { mistake } from '../config/mistake.js';
import { globMatcher, stringsOf } from '../config/paths.js';
import type { Candidate } from './candidate.js';
import { checkClusterField, checkClusterFields } from './cluster-fields.js';
import { clusterCandidate } from './clusters.js';
import { fileCandidates } from './files.js';
import { hostCandidates, unknownHostsOf, wordsOf, type Question } from './hosts.js';
import { keysNamedBy, withConditions, type Gap } from './unjudged.js';

interface Selected {
  readonly candidates: readonly Candidate[];
  /** Where there may be more candidates. */
  readonly unseen: readonly Gap[];
}

/** What a policy applies to. */
export interface Selection {
  readonly target: 'hosts' | 'clusters' | 'files';
  readonly noun: string;
  readonly at: Value;
  select(db: Db): Selected;
}

/** An inventory that cannot be seen in full may hold what a policy seems to lack. */
export function seesAllHosts(db: Db): boolean {
  return db.get(rejectedInventories).length === 0 && db.get(effectiveInventories).every(({ hostsKnown }) => hostsKnown);
}

function selectHosts(db: Db, question: Question, matches: (name: string) => boolean): Selected {
  const byInventory = groupBy(db.get(environments), ({ inventory }) => inventory);
  const chosen = db
    .get(effectiveInventories)
    .map((inventory) => ({ ...byInventory.get(inventory)?.[0], inventory }))
    .filter(({ inventory, name, cluster }) =>
      [name, cluster?.name ?? inventory.name].some((each) => matches(each ?? '')),
    );
  return {
    candidates: chosen.flatMap(({ inventory, cluster }) => hostCandidates(inventory, question, cluster?.installer)),
    unseen: chosen
      .filter(({ inventory }) => !inventory.hostsKnown)
      .map(({ inventory }) => ({ at: inventory.at, within: inventory.name, cause: unknownHostsOf(inventory) })),
  };
}

function selectClusters(db: Db, matches: (name: string) => boolean): Selected {
  const candidates = db
    .get(environments)
    .filter(({ cluster }) => isInstalled(cluster) && matches(cluster.name))
    .map(({ cluster, inventory }) => {
      const [overrun] = inventory ? overrunsOf(inventory).values() : [];
      return clusterCandidate(cluster, overrun?.limit);
    });
  return { candidates, unseen: [] };
}

function questionOf(pattern: Value, schema: Value | undefined, fields: readonly StringValue[]): Question {
  const root = (schema ? toPlain(schema) : {}) as Schema;
  const compared = fields.map(({ value }) => value.split('.')[0] ?? '');
  const variables = [...new Set([...withConditions([root], root).flatMap(keysNamedBy), ...compared])];
  return { pattern, variables, words: new Set([...(schema ? wordsOf(schema) : []), ...compared]) };
}

/** `fields` are those that the policy compares. */
export function selectionOf(
  id: string,
  policy: Value,
  schema: Value | undefined,
  fields: readonly StringValue[],
): Selection {
  const [hosts, clusters, files] = ['hosts', 'clusters', 'files'].map((key) => {
    const value = valueAt(policy, key);
    return value?.kind === 'null' ? undefined : value;
  });
  const globs = files ?? clusters;
  const matches = globs ? globMatcher(stringsOf(globs)) : (): boolean => true;
  if (files && !hosts && !clusters) {
    const select = (db: Db): Selected => ({ candidates: fileCandidates(db, matches), unseen: [] });
    return { target: 'files', noun: 'document', at: files, select };
  }
  if (hosts && !files) {
    const question = questionOf(hosts, schema, fields);
    return { target: 'hosts', noun: 'host', at: hosts, select: (db) => selectHosts(db, question, matches) };
  }
  if (!clusters || files)
    throw mistake(policy, `The policy ${quote(id)} needs "hosts", "clusters" or both, or else "files" alone.`);
  if (schema) checkClusterFields(schema);
  fields.forEach(checkClusterField);
  return { target: 'clusters', noun: 'cluster', at: clusters, select: (db) => selectClusters(db, matches) };
}
