import { re2 } from '../../formats/packages.js';
import { entriesAt, type Value } from '../../core/value.js';
import { groupOf, idsOf, namespaceOf, textAt, versionOf, type Resource } from './resource.js';

type Test<T> = (subject: T) => boolean;

/** A pattern is Go's, and must match the whole text. */
function patternTest(pattern: string): Test<string> | undefined {
  if (/^[\w:/-]*$/.test(pattern)) return (text) => text === pattern;
  // An API group, whose dots are all that is special, needs no engine.
  if (/^[\w:/.-]{1,253}$/.test(pattern)) {
    const dotted = new RegExp(`^${pattern.replaceAll('.', '[^\\n]')}$`, 'u');
    return (text) => dotted.test(text);
  }
  if (pattern.includes('${')) return undefined;
  try {
    const compiled = re2().RE2JS.compile(pattern);
    return (text) => compiled.matches(text);
  } catch {
    return undefined;
  }
}

const REQUIREMENT = /^(!?) ?([\w./-]+) ?(?:(==?|!=) ?([\w.-]*)| (in|notin) ?\(([^()]*)\))?$/;

function requirementTest(text: string, field: string): Test<Resource> | undefined {
  const match = REQUIREMENT.exec(text.trim().replace(/\s+/g, ' '));
  if (!match) return undefined;
  const [, not, key = '', sign, value, word, set] = match;
  const values = (value ?? set)?.split(',').map((each) => each.trim());
  const isNegated = not === '!' || sign === '!=' || word === 'notin';
  return ({ written }) =>
    isNegated !==
    (entriesAt(written, 'metadata', field).has(key) &&
      (values?.includes(textAt(written, 'metadata', field, key)) ?? true));
}

function labelTests(selector: Value, key: string, field: string): (Test<Resource> | undefined)[] {
  return (textAt(selector, key).match(/(?:[^,(]|\([^()]*\)?)+/g) ?? []).map((text) => requirementTest(text, field));
}

const PARTS: Record<string, (resource: Resource) => string[]> = {
  kind: ({ kind }) => [kind],
  name: (resource) => idsOf(resource).map(({ name }) => name),
  namespace: (resource) => idsOf(resource).map((id) => namespaceOf(resource, id)),
  group: (resource) => [groupOf(resource)],
  version: (resource) => [versionOf(resource)],
};

/** A patch takes patterns and knows an object's first and last name; a replacement takes exact words and knows all. */
export function selectorTest(selector: Value, of: 'patch' | 'replacement'): Test<Resource> | undefined {
  const tests = Object.entries(PARTS).flatMap(([key, partsOf]): (Test<Resource> | undefined)[] => {
    const wanted = textAt(selector, key);
    if (wanted === '') return [];
    if (of === 'replacement') return [(resource) => partsOf(resource).includes(wanted)];
    const test = patternTest(wanted);
    return [
      test &&
        ((resource) => partsOf(resource).some((part, at, all) => (at === 0 || at === all.length - 1) && test(part))),
    ];
  });
  tests.push(
    ...labelTests(selector, 'labelSelector', 'labels'),
    ...labelTests(selector, 'annotationSelector', 'annotations'),
  );
  return tests.includes(undefined) ? undefined : (resource) => tests.every((test) => test?.(resource));
}
