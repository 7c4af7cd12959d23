import { effectiveInventories, rejectedInventories } from '../../ansible/discovery/registry.js';
import { overrunsOf } from '../../ansible/templating/overruns.js';
import { clusters } from '../../cluster/assemble.js';
import { inventoryOf } from '../../cluster/inventories.js';
import { isInstalled } from '../../cluster/cluster.js';
import { groupBy } from '../../core/collections.js';
import type { Severity } from '../../core/finding.js';
import { folderOf } from '../../core/paths.js';
import { defineRule, type Rule } from '../../core/rule.js';
import { stringAt, valueAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { validate } from '../../formats/schema/index.js';
import type { Schema } from '../../formats/schema/subschemas.js';
import { defineQuery, type Db, type Query } from '../../workspace/query.js';
import type { Workspace } from '../../workspace/workspace.js';
import { CONFIG_OBJECT, mistake } from '../config/mistake.js';
import { existingPath, globMatcher, stringsOf } from '../config/paths.js';
import { readDocument } from '../config/read.js';
import type { Candidate } from './candidate.js';
import { checkClusterFields } from './cluster-fields.js';
import { clusterCandidate } from './clusters.js';
import { fileCandidates } from './files.js';
import { hostCandidates, unknownHostsOf, wordsOf } from './hosts.js';
import { idlePolicies } from './idle.js';
import { gapsIn, summaryOf, type Gap } from './unjudged.js';

type Compiler = typeof import('./compile.js');
type Selector = (db: Db) => Candidate[];

const TARGETS: Record<string, (selection: Value, schema: Value) => Selector> = {
  hosts(selection, schema) {
    const words = wordsOf(schema);
    return (db) => db.get(effectiveInventories).flatMap((inventory) => hostCandidates(inventory, selection, words));
  },
  clusters(selection) {
    const matches = globMatcher(stringsOf(selection));
    return (db) =>
      db
        .get(clusters)
        .filter((cluster) => isInstalled(cluster) && matches(cluster.name))
        .map((cluster) => {
          const inventory = inventoryOf(cluster, db);
          const [overrun] = inventory ? overrunsOf(inventory).values() : [];
          return clusterCandidate(cluster, overrun?.limit);
        });
  },
  files(selection) {
    const matches = globMatcher(stringsOf(selection));
    return (db) => fileCandidates(db, matches);
  },
};

function schemaOf(workspace: Workspace, policy: Value): Value {
  const schema = valueAt(policy, 'schema') ?? policy;
  return schema.kind === 'string'
    ? readDocument(workspace, existingPath(workspace, folderOf(schema.file.path), schema))
    : schema;
}

export type PolicyRule = Rule & { readonly on: Query<unknown> };

interface Policy {
  readonly id: string;
  readonly policy: Value;
  readonly schema: Value;
  /** It is written in the repository's own configuration, and not in a file that others may share. */
  readonly isOwn: boolean;
}

/** An inventory that cannot be seen in full may hold what a policy seems to lack. */
function seesAllHosts(db: Db): boolean {
  return db.get(rejectedInventories).length === 0 && db.get(effectiveInventories).every(({ hostsKnown }) => hostsKnown);
}

const NOUNS: Readonly<Record<string, string>> = { hosts: 'host', clusters: 'cluster', files: 'document' };

function unseenHosts(db: Db): Gap[] {
  return db
    .get(effectiveInventories)
    .filter(({ hostsKnown }) => !hostsKnown)
    .map((inventory) => ({ at: inventory.at, cause: unknownHostsOf(inventory) }));
}

function ruleOf({ id, policy, schema, isOwn }: Policy, { compileSchema, withinTimeLimit }: Compiler): PolicyRule {
  const [chosen, another] = Object.entries(TARGETS).flatMap(([target, selectorFor]) => {
    const at = valueAt(policy, target);
    return at && at.kind !== 'null' ? [{ target, at, select: selectorFor(at, schema) }] : [];
  });
  if (!chosen || another)
    throw mistake(policy, `The policy ${quote(id)} needs exactly one of "hosts", "clusters" and "files".`);
  const validator = compileSchema(schema);
  if (chosen.target === 'clusters') checkClusterFields(schema);
  const severity = (stringAt(policy, 'severity')?.value ?? 'error') as Severity;
  const message = stringAt(policy, 'message')?.value.trim();
  const on = defineQuery(`candidates of the policy ${id}`, (db) => {
    const candidates = chosen.select(db);
    if (candidates.length === 0 && isOwn && (chosen.target === 'files' || seesAllHosts(db)))
      db.note(idlePolicies, { ...chosen, id });
    return [{ candidates, unseen: chosen.target === 'hosts' ? unseenHosts(db) : [] }];
  });
  const rule = defineRule({
    id: `policy/${id}`,
    on,
    severity,
    summary: message ?? `The policy ${id} is met.`,
    check({ candidates, unseen }, report) {
      const incomplete = new Set<Candidate>();
      withinTimeLimit(policy, () => {
        for (const candidate of candidates) {
          const { value, options, mayHoldMore } = candidate;
          for (const { at, kind, path, help, message: fault } of validate(value, validator, options)) {
            if (mayHoldMore && kind === 'missing-key' && path.length === 1) incomplete.add(candidate);
            else
              report({
                at,
                help,
                identity: fault,
                message: message ? `${message.replace(/\.$/, '')}: ${fault}` : fault,
              });
          }
        }
      });
      const gaps = [
        ...candidates.flatMap((each) => gapsIn(each, validator.schema as Schema, incomplete.has(each))),
        ...unseen,
      ];
      for (const [isLimit, alike] of groupBy(gaps, (gap) => gap.isLimit === true))
        report({
          ...summaryOf(id, NOUNS[chosen.target] ?? '', alike),
          severity: isLimit || severity === 'notice' ? severity : 'warning',
        });
    },
  });
  return { ...rule, on };
}

/** The owner's policies as rules, and the schema files that they name. A later policy replaces one with the same id. */
export async function compilePolicies(
  workspace: Workspace,
  policies: readonly Value[],
  ownConfig: Value | undefined,
): Promise<{ rules: PolicyRule[]; files: string[] }> {
  // Ajv is large, and most runs need none. Whatever a lazy chunk imports starts slower, so only this file is one.
  const compiler = await import('./compile.js');
  const byId = new Map(policies.map((policy) => [stringAt(policy, 'id')?.value ?? '', policy]));
  const read = [...byId].map(([id, policy]) => ({
    id,
    policy,
    schema: schemaOf(workspace, policy),
    isOwn: policy.file === ownConfig?.file && policy.file.path !== CONFIG_OBJECT,
  }));
  return {
    rules: read.map((policy) => ruleOf(policy, compiler)),
    files: read.map(({ schema }) => schema.file.path),
  };
}
