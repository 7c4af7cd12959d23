import { groupBy } from '../../core/collections.js';
import type { Severity } from '../../core/finding.js';
import { folderOf } from '../../core/paths.js';
import { defineRule, type Reporter, type Rule } from '../../core/rule.js';
import { stringAt, valueAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { defineQuery, type Query } from '../../workspace/query.js';
import type { Workspace } from '../../workspace/workspace.js';
import { CONFIG_OBJECT, mistake } from '../config/mistake.js';
import { existingPath } from '../config/paths.js';
import { readDocument } from '../config/read.js';
import { applySchema } from './apply-schema.js';
import { compare, comparisonsOf } from './comparisons.js';
import { idlePolicies } from './idle.js';
import { seesAllHosts, selectionOf } from './selection.js';
import { summaryOf, type Gap } from './unjudged.js';

type Compiler = typeof import('./compile.js');

function schemaOf(workspace: Workspace, policy: Value): Value | undefined {
  const schema = valueAt(policy, 'schema');
  if (!schema || schema.kind === 'null') return undefined;
  return schema.kind === 'string'
    ? readDocument(workspace, existingPath(workspace, folderOf(schema.file.path), schema))
    : schema;
}

export type PolicyRule = Rule & { readonly on: Query<unknown> };

interface Policy {
  readonly id: string;
  readonly policy: Value;
  readonly schema: Value | undefined;
  /** It is written in the repository's own configuration, and not in a file that others may share. */
  readonly isOwn: boolean;
}

function ruleOf({ id, policy, schema, isOwn }: Policy, { compileSchema, withinTimeLimit }: Compiler): PolicyRule {
  const comparisons = comparisonsOf(policy);
  if (!schema && comparisons.length === 0)
    throw mistake(policy, `The policy ${quote(id)} needs one of "schema", "unique", "equal" and "spread".`);
  const validator = schema && compileSchema(schema);
  const selection = selectionOf(
    id,
    policy,
    schema,
    comparisons.map(({ field }) => field),
  );
  const severity = (stringAt(policy, 'severity')?.value ?? 'error') as Severity;
  const message = stringAt(policy, 'message')?.value.trim();
  const on = defineQuery(`candidates of the policy ${id}`, (db) => {
    const selected = selection.select(db);
    if (selected.candidates.length === 0 && isOwn && (selection.target === 'files' || seesAllHosts(db)))
      db.note(idlePolicies, { id, target: selection.target, at: selection.at });
    return [selected];
  });
  const rule = defineRule({
    id: `policy/${id}`,
    on,
    severity,
    summary: message ?? `The policy ${id} is met.`,
    check({ candidates, unseen }, report) {
      const violate: Reporter = (fault) =>
        report({
          identity: fault.message,
          ...fault,
          message: message ? `${message.replace(/\.$/, '')}: ${fault.message}` : fault.message,
        });
      const gaps: Gap[][] = [];
      if (validator)
        withinTimeLimit(policy, () => {
          for (const candidate of candidates) gaps.push(applySchema(candidate, validator, violate));
        });
      for (const comparison of comparisons) gaps.push(compare(comparison, candidates, unseen, violate));
      for (const [isLimit, alike] of groupBy([...gaps.flat(), ...unseen], (gap) => gap.isLimit === true))
        report({
          ...summaryOf(id, selection.noun, alike),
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
    files: read.flatMap(({ schema }) => schema?.file.path ?? []),
  };
}
