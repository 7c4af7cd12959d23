import { clusters, isInstalled } from '../../cluster/cluster.js';
import type { Severity } from '../../finding/finding.js';
import { defineRule, type Rule } from '../../finding/rule.js';
import { quote } from '../../finding/wording.js';
import { validate } from '../../formats/schema/index.js';
import { folderOf } from '../../source/paths.js';
import { stringAt, valueAt, type Value } from '../../source/value.js';
import type { Workspace } from '../../source/workspace.js';
import { mistake } from '../config/mistake.js';
import { existingPath, globMatcher, stringsOf } from '../config/paths.js';
import { readDocument } from '../config/read.js';
import { analyses, type Analysis } from '../context.js';
import { effectiveInventories } from '../effective-inventories.js';
import type { Candidate } from './candidate.js';
import { clusterCandidate } from './clusters.js';
import { fileCandidates } from './files.js';
import { hostCandidates, wordsOf } from './hosts.js';

type Compiler = typeof import('./compile.js');
type Selector = (analysis: Analysis) => Candidate[];

const TARGETS: Record<string, (selection: Value, schema: Value) => Selector> = {
  hosts(selection, schema) {
    const words = wordsOf(schema);
    return (analysis) =>
      analysis.all(effectiveInventories).flatMap((inventory) => hostCandidates(inventory, selection, words));
  },
  clusters(selection) {
    const matches = globMatcher(stringsOf(selection));
    return (analysis) =>
      analysis
        .all(clusters)
        .filter((cluster) => isInstalled(cluster) && matches(cluster.name))
        .map(clusterCandidate);
  },
  files(selection) {
    const matches = globMatcher(stringsOf(selection));
    return (analysis) => fileCandidates(analysis, matches);
  },
};

function schemaOf(workspace: Workspace, policy: Value): Value {
  const schema = valueAt(policy, 'schema') ?? policy;
  return schema.kind === 'string'
    ? readDocument(workspace, existingPath(workspace, folderOf(schema.file.path), schema))
    : schema;
}

function ruleOf(id: string, policy: Value, schema: Value, { compileSchema, withinTimeLimit }: Compiler): Rule {
  const [select, another] = Object.entries(TARGETS).flatMap(([key, selectorFor]) => {
    const selection = valueAt(policy, key);
    return selection && selection.kind !== 'null' ? [selectorFor(selection, schema)] : [];
  });
  if (!select || another)
    throw mistake(policy, `The policy ${quote(id)} needs exactly one of "hosts", "clusters" and "files".`);
  const validator = compileSchema(schema);
  const message = stringAt(policy, 'message')?.value.trim();
  return defineRule({
    id: `policy/${id}`,
    on: analyses,
    severity: (stringAt(policy, 'severity')?.value ?? 'error') as Severity,
    summary: message ?? `The policy ${id} holds.`,
    check(analysis, report) {
      const candidates = select(analysis);
      withinTimeLimit(policy, () => {
        for (const { value, options, mayHoldMore } of candidates) {
          for (const { at, kind, path, help, message: fault } of validate(value, validator, options)) {
            if (mayHoldMore && kind === 'missing-key' && path.length === 1) continue;
            report({ at, help, identity: fault, message: message ? `${message.replace(/\.$/, '')}: ${fault}` : fault });
          }
        }
      });
    },
  });
}

/** The owner's policies as rules, and the schema files that they name. A later policy replaces one with the same id. */
export async function compilePolicies(
  workspace: Workspace,
  policies: readonly Value[],
): Promise<{ rules: Rule[]; files: string[] }> {
  // Ajv is large, and most runs need none. Whatever a lazy chunk imports starts slower, so only this file is one.
  const compiler = await import('./compile.js');
  const byId = new Map(policies.map((policy) => [stringAt(policy, 'id')?.value ?? '', policy]));
  const read = [...byId].map(([id, policy]) => ({ id, policy, schema: schemaOf(workspace, policy) }));
  return {
    rules: read.map(({ id, policy, schema }) => ruleOf(id, policy, schema, compiler)),
    files: read.map(({ schema }) => schema.file.path),
  };
}
