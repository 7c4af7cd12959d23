import { fragments, type Fragment } from '../cluster/fragment.js';
import { compareText } from '../core/collections.js';
import type { Fact } from '../core/fact.js';
import { traceToFile, type Span } from '../core/source-file.js';
import type { UnknownReason } from '../core/value.js';
import { unknownValues } from '../repo/placeholders.js';
import type { Db } from '../workspace/query.js';
import type { Report, UnknownEntry } from './report.js';

/** The facts that rules compare across a cluster. */
const SETTINGS: Record<string, (fragment: Fragment) => readonly (Fact<unknown> | undefined)[] | undefined> = {
  'pod range': ({ network }) => network?.podRanges,
  'service range': ({ network }) => network?.serviceRanges,
  'DNS address': ({ network }) => [network?.dnsAddress],
  'API endpoint': ({ network }) => [network?.apiEndpoint],
  'network plugin': ({ network }) => [network?.plugin],
  'Kubernetes version': ({ kubernetesVersion }) => [kubernetesVersion],
  'node address': ({ nodes }) => nodes?.map(({ address }) => address),
};

/** The lines of the checked files whose values no rule could judge. It holds none of their text. */
export function listUnknowns(db: Db, { checked }: Report['files']): UnknownEntry[] {
  const files = new Set(checked.map(({ file }) => file));
  const byLine = new Map<string, UnknownEntry>();
  function add(at: Span, why: UnknownReason, setting?: string): void {
    const { file, start } = traceToFile(at).span;
    // Readers also make up an `expression` for what no line holds.
    if (!files.has(file.path) || why === 'expression') return;
    const { line } = file.position(start);
    const reason = at.file.derivation?.kind === 'rendered' && why === 'environment' ? 'template' : why;
    byLine.set(`${file.path}:${line}`, { file: file.path, line, reason, ...(setting && { setting }) });
  }

  for (const value of db.get(unknownValues)) add(value, value.reason);
  for (const [setting, factsOf] of Object.entries(SETTINGS))
    for (const fact of db.get(fragments).flatMap((fragment) => factsOf(fragment) ?? []))
      if (fact && !fact.known && fact.at && fact.reason) add(fact.at, fact.reason, setting);
  return [...byLine.values()].sort((left, right) => compareText(left.file, right.file) || left.line - right.line);
}
