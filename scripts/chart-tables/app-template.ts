import { posix } from 'node:path';
import { groupBy, memoizeByText } from '../../src/core/collections.js';
import { git, type Draft, type Kinds } from '../shape-tables/draft.js';
import { anyOf, flatten, type JsonSchema } from './flatten.js';

function draftAt(clone: string, tag: string): Draft {
  const read = memoizeByText((path): unknown => JSON.parse(git(clone, 'show', `${tag}:${path}`)));
  function follow(from: string, reference: string): Draft {
    if (reference.startsWith('http')) return {};
    const [file = '', pointer = ''] = reference.split('#');
    const path = file === '' ? from : posix.join(posix.dirname(from), file);
    const steps = pointer.split('/').filter(Boolean);
    const schema = steps.reduce((parent, step) => (parent as Record<string, unknown> | undefined)?.[step], read(path));
    return flatten((schema as JsonSchema | undefined) ?? {}, (inner) => follow(path, inner));
  }
  // The schema leaves the top level open. It is closed here so that near misses are found.
  return { ...follow('charts/library/common/values.schema.json', ''), additionalProperties: false };
}

/** By minor release, what any of its patch releases accepts. The schema came with 3.0. */
export function appTemplateReleases(clone: string): Kinds {
  const tags = git(clone, 'tag', '--sort=v:refname').match(/^common-(?:[3-9]|\d\d)\.\d+\.\d+$/gm) ?? [];
  const byMinor = groupBy(tags, (tag) => /\d+\.\d+/.exec(tag)?.[0]);
  return Object.fromEntries([...byMinor].map(([minor, all]) => [minor, anyOf(all.map((tag) => draftAt(clone, tag)))]));
}
