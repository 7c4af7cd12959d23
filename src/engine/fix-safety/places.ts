import { iniStatements, type Assignment } from '../../formats/ini/index.js';
import { yamlIn } from '../../formats/yaml/index.js';
import { groupBy, memoize } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { entriesAt, type MapValue, type Value } from '../../core/value.js';

/** A key or a scalar, with what surrounds it. */
export interface Place {
  readonly at: Span;
  /** The mapping, if this is one of its keys. */
  readonly keyOf?: MapValue;
  /** The Ansible variable that it would belong to. */
  readonly variable: string | undefined;
  /** An alias or a merge repeats it. */
  readonly isAliased: boolean;
}

/** In a YAML inventory a variable lies under `vars` or under a host; in any other file, at the top. */
function variableAt(path: readonly string[]): string | undefined {
  if (!/^(?:hosts|children|vars)$/.test(path[1] ?? '')) return path[0];
  const section = path.findIndex((key, index) => index % 2 === 1 && key !== 'children');
  return section < 0 ? undefined : path[section + (path[section] === 'hosts' ? 2 : 1)];
}

function placesInYaml(documents: readonly Value[]): Place[] {
  const places: Place[] = [];
  const visits = new Map<Value, number>();
  function visit(value: Value, path: readonly string[] | undefined, keyOf?: MapValue): void {
    const earlier = visits.get(value) ?? 0;
    visits.set(value, earlier + 1);
    if (earlier > 1) return;
    if (value.kind === 'list') for (const item of value.items) visit(item, path);
    else if (value.kind === 'map')
      for (const [name, entry] of value.entries) {
        const inner = path && [...path, name];
        visit(entry.key, inner, value);
        visit(entry.value, inner);
      }
    else places.push({ at: value, keyOf, variable: path && variableAt(path), isAliased: earlier > 0 });
  }
  for (const document of documents) visit(document, entriesAt(document).has('apiVersion') ? undefined : []);
  return places;
}

function placesInIni(file: SourceFile): Place[] {
  const assignments = [...iniStatements(file)].flatMap((statement): readonly Assignment[] => {
    if (statement.kind === 'vars') return [statement.variable];
    return statement.kind === 'hosts' ? statement.variables : [];
  });
  return assignments.flatMap(({ name, at, value }) =>
    [at, value].map((each) => ({ at: each, variable: name, isAliased: false })),
  );
}

const placesByLine = memoize((file: SourceFile) => {
  const documents = yamlIn(file).filter(({ kind }) => kind === 'map' || kind === 'list');
  const places = documents.length > 0 ? placesInYaml(documents) : placesInIni(file);
  const onLines = places.flatMap((place) => {
    const [first, last] = [file.position(place.at.start).line, file.position(place.at.end).line];
    return Array.from({ length: last - first + 1 }, (_, index) => ({ line: first + index, place }));
  });
  return groupBy(onLines, ({ line }) => line);
});

/** The keys and scalars that a span touches, in its own document and in those that hold it. */
export function placesAt({ file, start, end }: Span): Place[] {
  const places: Place[] = [];
  for (let line = file.position(start).line; line <= file.position(end).line; line += 1)
    for (const { place } of placesByLine(file).get(line) ?? [])
      if (start <= place.at.end && end >= place.at.start) places.push(place);
  return file.derivation ? [...places, ...placesAt(file.derivation.trace(start, end).span)] : places;
}
