import { defineRule } from '../../../core/rule.js';
import type { Entry } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { chartAt, valuesWith } from '../examples.js';
import { helmReleases } from '../release.js';
import { sectionsOf, type Section } from '../settings.js';

/** The fields that charts take over from Kubernetes, by the section that holds them. */
const FIELDS = new Map([
  ['tls', ['secretName']],
  ['ingress', ['ingressClassName', 'className', 'pathType', 'secretName']],
  ['paths', ['pathType']],
  ['persistence', ['existingClaim', 'storageClass', 'storageClassName', 'accessMode', 'accessModes', 'mountPath']],
  ['image', ['pullPolicy']],
]);
const HOLDS_PREFIXED_KEYS = /(?:annotations|labels|nodeSelector)$/i;
const PREFIXED_KEY = /^[a-z\d-]+(?:\.[a-z\d-]+)+\/[\w.-]+$/;
const DOTTED_PATH = /^\w+(?:\.\w+)+$/;

interface Fault {
  readonly fault: string;
  readonly remedy: string;
}

function hyphenated(name: string, { path, map }: Section): Fault | undefined {
  if (!name.includes('-')) return undefined;
  const camelCase = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  if (!FIELDS.get(path.at(-1) ?? '')?.includes(camelCase) || map.entries.has(camelCase)) return undefined;
  return { fault: `is spelt ${quote(camelCase)} in charts`, remedy: 'Rename it.' };
}

function slipped(name: string, { map }: Section): Fault | undefined {
  if (!PREFIXED_KEY.test(name)) return undefined;
  const names = [...map.entries.keys()];
  const above = names.slice(0, names.indexOf(name)).findLast((other) => !PREFIXED_KEY.test(other)) ?? '';
  const kind = map.entries.get(above)?.value.kind;
  if (!HOLDS_PREFIXED_KEYS.test(above) || (kind !== 'null' && kind !== 'map')) return undefined;
  return { fault: `is beside ${quote(above)}, not under it`, remedy: 'Indent it.' };
}

/** Deeper down, and for text, dotted keys are often a program's own settings or the names of files. */
function dotted(name: string, { parent }: Section, { value }: Entry): Fault | undefined {
  if (parent || !DOTTED_PATH.test(name) || (value.kind !== 'boolean' && value.kind !== 'number')) return undefined;
  return { fault: 'is one key, not a path', remedy: 'Only "--set" splits a name at its dots. Nest the keys.' };
}

export default defineRule({
  id: 'helm/ignored-key',
  on: helmReleases,
  severity: 'warning',
  summary: "Well-known keys in a chart's values are spelt and nested as charts read them.",
  example: {
    given: chartAt('shop', '1.0.0'),
    wrong: valuesWith('service:', '  annotations:', '  example.com/hostname: shop'),
    right: valuesWith('service:', '  annotations:', '    example.com/hostname: shop'),
  },
  check({ values }, report) {
    for (const section of sectionsOf(values))
      for (const [name, entry] of section.map.entries) {
        const found = hyphenated(name, section) ?? slipped(name, section) ?? dotted(name, section, entry);
        if (!found) continue;
        report({
          at: entry.key,
          message: `${quote(name)} ${found.fault}`,
          help: `Helm passes over a key that the chart does not read, so the setting is lost. ${found.remedy}`,
          identity: [...section.path, name].join('.'),
        });
      }
  },
});
