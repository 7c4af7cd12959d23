import { memoize } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { SourceFile, textOf, type Span } from '../../core/source-file.js';
import type { Entry, StringValue, Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { plainScalar } from '../../formats/yaml/scalars.js';
import { markOn } from '../gitops/objects.js';
import { manifestsOf, type Manifest } from '../manifest.js';
import { expand, type Expansion, type Variables } from './envsubst.js';

/** A place that reads a variable. */
export interface Use {
  readonly name: string;
  readonly at: Span;
  readonly object: Manifest;
}

export interface Substituted {
  readonly objects: readonly Manifest[];
  readonly unset: readonly Use[];
  /** Where a number or a boolean lands in a field that takes only text. */
  readonly mistyped: readonly (Use & { readonly origin: Span; readonly becomes: Value })[];
}

/** Kustomize writes such text without quotes, however it was written. */
const WRITTEN_PLAIN = /^[\w$./](?!.*(?:: | #|[: ]$)).*$/;
const TEXT_FIELD =
  /^(?!\w+\/spec\/values\/).*\/(?:metadata\/(?:labels|annotations)\/[^/]+|(?:initC|c)ontainers\/-\/(?:env\/-\/value|args\/-|command\/-))$|^(?:ConfigMap\/data|Secret\/stringData|Kustomization\/spec\/postBuild\/substitute)\//;

export function isExempt(object: Manifest): boolean {
  return markOn(object, 'kustomize.toolkit.fluxcd.io/substitute') === 'disabled';
}

const firstReferencesIn = memoize((value: StringValue) => {
  const matches = [...textOf(value).matchAll(/(?<!\$)\$\{(\w+)\}/g)];
  return new Map(matches.reverse().map((match) => [match[1], match]));
});

/** The reference itself, where it can be found in the text as written. */
export function placeOf(name: string, value: StringValue): Span {
  const match = firstReferencesIn(value).get(name);
  return match ? value.file.span(value.start + match.index, value.start + match.index + match[0].length) : value;
}

/** A value that is one variable is edited where the variable is set; any other, where it is written. */
function documentOf(value: StringValue, { text, used }: Expansion): SourceFile {
  const [first] = used;
  const trace =
    first?.variable.text === text && used.length === 1
      ? { span: first.variable.at, via: [{ span: value, message: `Substituted here as \${${first.name}}` }] }
      : { span: value, via: used.map(({ name, variable }) => ({ span: variable.at, message: `${name} is set here` })) };
  const name = 'substituted value';
  return new SourceFile(value.file.path, text, {
    derivation: { kind: 'embedded', name, trace: () => ({ ...trace, exact: false }) },
  });
}

/** Flux substitutes in the text of an object and parses it again, so the result can have another type. */
function reread(value: StringValue, expansion: Expansion): Value {
  const { text } = expansion;
  if (value.style === 'block' || value.value.includes('\n') || text.includes('$(')) return { ...value, value: text };
  const file = documentOf(value, expansion);
  const asText: StringValue = { kind: 'string', value: text, style: 'plain', ...file.span(0, text.length) };
  if (!WRITTEN_PLAIN.test(value.value)) return asText;
  if (/^["'[{]/.test(text)) return parseYaml(file, 'kubernetes').documents[0] ?? asText;
  return plainScalar(text, 'kubernetes', file, 0, text.length);
}

function readsVariable(value: Value): boolean {
  if (value.kind === 'string') return value.value.includes('${');
  if (value.kind === 'list') return value.items.some(readsVariable);
  if (value.kind === 'map')
    for (const entry of value.entries.values()) if (readsVariable(entry.key) || readsVariable(entry.value)) return true;
  return false;
}

/** The objects after `postBuild`. One that reads no variable is not copied. */
export function substitute(built: readonly Manifest[], variables: Variables): Substituted {
  const unset: Use[] = [];
  const mistyped: Substituted['mistyped'][number][] = [];
  let room: number = LIMITS.substitutedInAll;

  function inObject(object: Manifest): Manifest {
    const path = [object.kind];

    function expanded(value: StringValue): Expansion {
      const expansion = expand(value.value, variables, room);
      room -= expansion.text.length - value.value.length;
      for (const name of new Set(expansion.unset)) unset.push({ name, at: placeOf(name, value), object });
      return expansion;
    }

    function inText(value: StringValue): Value {
      const expansion = expanded(value);
      const becomes = reread(value, expansion);
      const [first] = expansion.used;
      if ((becomes.kind !== 'number' && becomes.kind !== 'boolean') || !TEXT_FIELD.test(path.join('/'))) return becomes;
      if (first) mistyped.push({ name: first.name, at: value, object, origin: first.variable.at, becomes });
      return { ...value, value: expansion.text };
    }

    function under(step: string, value: Value): Value {
      if (!readsVariable(value)) return value;
      path.push(step.replaceAll('/', '~'));
      const result = inValue(value);
      path.pop();
      return result;
    }

    function inValue(value: Value): Value {
      if (value.kind === 'string') return value.value.includes('${') ? inText(value) : value;
      if (value.kind === 'list') {
        const items = value.items.map((item) => under('-', item));
        return items.every((item, index) => item === value.items[index]) ? value : { ...value, items };
      }
      if (value.kind !== 'map') return value;
      const entries = [...value.entries].map(([name, entry]): [string, Entry] => {
        const key =
          entry.key.kind === 'string' && name.includes('${')
            ? { ...entry.key, value: expanded(entry.key).text }
            : entry.key;
        const filled = under(name, entry.value);
        return key === entry.key && filled === entry.value
          ? [name, entry]
          : [String(key.value), { key, value: filled }];
      });
      const isSame = entries.every(([name, entry]) => value.entries.get(name) === entry);
      return isSame ? value : { ...value, entries: new Map(entries) };
    }

    const written = isExempt(object) ? object.written : inValue(object.written);
    return written === object.written ? object : { ...object, ...manifestsOf(written)[0] };
  }
  return {
    objects: built.map((object) => (readsVariable(object.written) ? inObject(object) : object)),
    unset,
    mistyped,
  };
}
