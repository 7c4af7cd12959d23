import { resolveInside } from '../../core/paths.js';
import { itemsAt, stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { isAbsent } from '../gitops/folders.js';
import { isOwnSource, type SourceContent } from './content.js';

/** An item of `helm.valueFiles`. */
export type ValuesFile =
  | { readonly is: 'file' | 'absent'; readonly at: StringValue; readonly path: string }
  | { readonly is: 'unmatched'; readonly at: StringValue; readonly ref: string }
  | { readonly is: 'unknown'; readonly at: Value };

/** An address, a plugin's scheme, a pattern, or a variable of Argo CD's build environment. */
const NOT_A_PATH = /:\/\/|[*?[]|.\$|^\$ARGOCD_|^\$\{/;

function locate(db: Db, at: Value, own: SourceContent, all: readonly SourceContent[]): ValuesFile {
  if (at.kind !== 'string' || NOT_A_PATH.test(at.value)) return { is: 'unknown', at };
  const [, ref, rest = ''] = /^\$([^/]+)\/(.*)$/.exec(at.value) ?? [];
  let path: string | undefined;
  if (ref !== undefined) {
    const named = all.find(({ source }) => stringAt(source, 'ref')?.value === ref);
    if (!named)
      return all.some(({ source }) => valueAt(source, 'ref')?.kind === 'unknown')
        ? { is: 'unknown', at }
        : { is: 'unmatched', at, ref };
    path = isOwnSource(db, named.source) ? resolveInside('', rest) : undefined;
  } else if (own.folder !== undefined && own.type === 'helm')
    path = at.value.startsWith('/') ? resolveInside('', at.value.slice(1)) : resolveInside(own.folder, at.value);
  if (path === undefined) return { is: 'unknown', at };
  return db.kind(path) === 'file'
    ? { is: 'file', at, path }
    : isAbsent(db, path)
      ? { is: 'absent', at, path }
      : { is: 'unknown', at };
}

export function valuesFilesOf(db: Db, own: SourceContent, all: readonly SourceContent[]): ValuesFile[] {
  const lenient = valueAt(own.source, 'helm', 'ignoreMissingValueFiles');
  const mayLack = lenient !== undefined && !(lenient.kind === 'boolean' && !lenient.value);
  return itemsAt(own.source, 'helm', 'valueFiles')
    .map((item) => locate(db, item, own, all))
    .filter(({ is }) => is !== 'absent' || !mayLack);
}
