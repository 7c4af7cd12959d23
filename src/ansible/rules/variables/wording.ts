import { groupBy } from '../../../core/collections.js';
import type { Span } from '../../../core/source-file.js';
import { listOf, quote } from '../../../core/wording.js';
import type { Audience } from '../../variables/audiences.js';

const MOST_RELATED = 20;

/** " for "web1" and "web2"", or nothing where the hosts are not known. */
export function forHosts(reads: readonly { readonly audiences: readonly Audience[] }[]): string {
  const audiences = new Set(reads.flatMap((read) => read.audiences));
  const names = [...new Set([...audiences].flatMap(({ hosts }) => hosts.map(({ name }) => name)))];
  return names.length === 0
    ? ''
    : ` for ${listOf(
        names.map((name, index) => (index < 4 ? quote(name) : name)),
        'and',
        3,
      )}`;
}

export function distinctPlaces(spans: readonly Span[]): Span[] {
  const byLine = groupBy(spans, ({ file, start }) => `${file.path}:${file.position(start).line}`);
  return [...byLine.values()].map(([first]) => first).slice(0, MOST_RELATED);
}

/** The reads after the first, which holds the finding. */
export function otherReaders(reads: readonly { readonly at: Span }[]): { at: Span; message: string }[] {
  return distinctPlaces(reads.map(({ at }) => at))
    .slice(1)
    .map((at) => ({ at, message: 'It is read here too' }));
}
