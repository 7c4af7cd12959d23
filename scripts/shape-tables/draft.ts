import { execFileSync } from 'node:child_process';
import { compareVersions, type Window } from '../../src/core/version.js';

/** The part of JSON Schema that the tables keep: names and types, and no descriptions. */
export interface Draft {
  type?: string | string[];
  format?: string;
  properties?: Record<string, Draft>;
  additionalProperties?: Draft | boolean;
  items?: Draft;
  required?: string[];
  enum?: string[];
  /** The fields that only some releases have. */
  releases?: Record<string, Window>;
}

/** By `apiVersion` and kind, with a space between them. */
export type Kinds = Record<string, Draft>;

export function git(clone: string, ...args: readonly string[]): string {
  return execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** The first tag of each minor release from `oldest` on, in order. */
export function minorTags(clone: string, oldest: string): string[] {
  const tags = git(clone, 'tag').match(/^v\d+\.\d+\.0$/gm) ?? [];
  return tags.filter((tag) => compareVersions(tag, oldest) >= 0).sort(compareVersions);
}

/** What either release accepts. With `release`, which is that of `newer`, it records when fields came and went. */
export function union(older: Draft, newer: Draft, release?: string): Draft {
  if (older === newer) return newer;
  if (String(older.type) !== String(newer.type)) return {};
  const merged: Draft = { ...newer, required: newer.required?.filter((name) => older.required?.includes(name)) };
  if (newer.enum) merged.enum = [...new Set([...(older.enum ?? []), ...newer.enum])];
  if (older.items && newer.items) merged.items = union(older.items, newer.items, release);
  if (typeof older.additionalProperties === 'object' && typeof newer.additionalProperties === 'object')
    merged.additionalProperties = union(older.additionalProperties, newer.additionalProperties, release);
  else if (older.additionalProperties === true) merged.additionalProperties = true;
  if (!older.properties || !newer.properties) return merged;

  const [properties, releases] = [{ ...older.properties, ...newer.properties }, { ...older.releases }];
  for (const name of Object.keys(properties)) {
    const [before, after] = [older.properties[name], newer.properties[name]];
    if (before && after) properties[name] = union(before, after, release);
    if (release === undefined) continue;
    if (!before) releases[name] = { since: release };
    else if (!after) releases[name] = { until: release, ...releases[name] };
    else if (releases[name]?.until) releases[name] = { since: releases[name].since };
  }
  return { ...merged, properties, releases };
}

export function addRelease(kinds: Kinds, added: Kinds, release?: string): void {
  for (const [key, draft] of Object.entries(added)) kinds[key] = kinds[key] ? union(kinds[key], draft, release) : draft;
}

/** Each distinct schema is written once, and others refer to it by its position. */
export function packed(kinds: Kinds): { kinds: Record<string, number>; schemas: unknown[] } {
  const positions = new Map<string, number>();
  const packAll = (drafts: Kinds): Record<string, number> =>
    Object.fromEntries(Object.entries(drafts).map(([name, draft]) => [name, pack(draft)]));
  function pack({ properties, items, additionalProperties: others, required, releases, ...rest }: Draft): number {
    const text = JSON.stringify({
      ...rest,
      properties: properties && packAll(properties),
      items: items && pack(items),
      additionalProperties: typeof others === 'object' ? pack(others) : others,
      required: required?.length ? required : undefined,
      releases: Object.keys(releases ?? {}).length > 0 ? releases : undefined,
    });
    const position = positions.get(text) ?? positions.size;
    positions.set(text, position);
    return position;
  }
  return { kinds: packAll(kinds), schemas: [...positions.keys()].map((text): unknown => JSON.parse(text)) };
}
