import type { Span } from '../../../core/source-file.js';
import type { MapValue, Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { applyJsonPatch } from '../../../formats/patch/json-patch.js';
import { ANY, isDeletion, shapeOfKind } from '../shapes.js';
import { idOf, kindOfDocument, type Config } from './config.js';
import { deleted, withoutDeletions, type Deletion } from './deletions.js';
import { mergeMaps } from './merge.js';
import { operationsOf, type Patch } from './patch.js';

export interface Failure {
  readonly cause: 'several-documents' | 'operation' | 'deletion' | 'unknown';
  readonly at: Span;
  /** Completes "The patch fails: ...". */
  readonly why: string;
  /** The key that is not there. */
  readonly step?: string;
}

export interface Applied {
  readonly config: Config;
  readonly failure?: Failure;
}

function applyOperations(config: Config, operations: readonly Value[], at: Span): Applied {
  const [main, ...others] = config;
  if (!main) return { config };
  const { value, failure } = applyJsonPatch(main, operations);
  const patched = value.kind === 'map' ? [value, ...others] : config;
  if (others[0]) {
    const why = `it is a JSON patch, and the configuration has several documents (it has a ${kindOfDocument(others[0])})`;
    return { config: patched, failure: { cause: 'several-documents', at: operations[0] ?? at, why } };
  }
  // An item that is no operation has a rule of its own.
  const isFault = failure?.cause !== 'unknown' && failure?.operation.kind === 'map';
  return { config: patched, failure: failure && { ...failure, cause: isFault ? 'operation' : 'unknown' } };
}

export function applyDocument(config: Config, document: MapValue): Applied {
  const id = idOf(document);
  const index = config.findIndex((each) => idOf(each) === id);
  if (isDeletion(document)) return { config: config.filter((_, at) => at !== index) };
  const shape = shapeOfKind(kindOfDocument(document)) ?? ANY;
  const deletions: Deletion[] = [];
  const rest = withoutDeletions(document, deletions);
  let target = config[index];
  if (!target) return { config: rest?.kind === 'map' ? [...config, rest] : config };
  let failure: Failure | undefined;
  for (const deletion of deletions) {
    const next: MapValue | undefined = deleted(target, shape, deletion);
    const why = `there is no ${deletion.item ? 'such item in ' : ''}${quote(deletion.path.join('.'))} to delete`;
    if (next) target = next;
    else failure ??= { cause: 'deletion', at: deletion.at, why, step: deletion.path.at(-1) };
  }
  return { config: config.with(index, rest?.kind === 'map' ? mergeMaps(target, rest, shape) : target), failure };
}

/** The configuration after a patch, or after as much of it as applies. */
export function applyPatch(base: Config, patch: Patch): Applied {
  const operations = operationsOf(patch);
  if (operations) return applyOperations(base, operations, patch.at);
  return patch.roots
    .filter((root) => root.kind === 'map')
    .reduce<Applied>(
      ({ config, failure }, document) => {
        const next = applyDocument(config, document);
        return { config: next.config, failure: failure ?? next.failure };
      },
      { config: base },
    );
}
