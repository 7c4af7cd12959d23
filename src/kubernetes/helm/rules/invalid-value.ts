import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import type { Span } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { itemsAt, stringAt, type Entry, type StringValue } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { FORMATS, isStandIn } from '../../shapes/formats.js';
import { chartAt, valuesWith } from '../examples.js';
import { allValues } from '../values-files.js';
import { sectionsOf } from '../settings.js';

interface Fault {
  readonly at: Span;
  readonly message: string;
  readonly help: string;
  readonly meant?: string;
}

interface Check {
  /** Tried on the last keys of the path, with dots between them. */
  readonly path: RegExp;
  faultsIn(name: string, entry: Entry): Fault[];
}

const textsIn = ({ value }: Entry): StringValue[] =>
  [value, ...itemsAt(value)].flatMap((each) => stringAt(each) ?? []).filter((each) => !isStandIn(each.value));

const oneOf =
  (choices: string, effect = 'Charts pass it on, and the API server refuses it with "Unsupported value".') =>
  (name: string, entry: Entry): Fault[] =>
    textsIn(entry).flatMap((at) => {
      const meant = didYouMean(at.value, choices.split(' '));
      // Kubernetes' own choices start with a capital. Charts spell theirs in any case.
      if (meant === undefined || (/^[a-z]/.test(meant) && meant.toLowerCase() === at.value.toLowerCase())) return [];
      return {
        at,
        meant,
        message: `${quote(name)} is ${quote(at.value)}; did you mean ${quote(meant)}?`,
        help: effect,
      };
    });

const CHECKS = new Map<string, Check>([
  [
    'enabled',
    {
      path: /./,
      faultsIn: oneOf('true false', 'A template takes any text for "true", and a schema refuses it.'),
    },
  ],
  ['pathType', { path: /./, faultsIn: oneOf('Prefix Exact ImplementationSpecific') }],
  ['pullPolicy', { path: /./, faultsIn: oneOf('Always IfNotPresent Never') }],
  ['externalTrafficPolicy', { path: /./, faultsIn: oneOf('Cluster Local') }],
  ...['accessMode', 'accessModes'].map((key): [string, Check] => [
    key,
    { path: /./, faultsIn: oneOf('ReadWriteOnce ReadWriteMany ReadOnlyMany ReadWriteOncePod') },
  ]),
  [
    'type',
    {
      path: /(?:^|\.)(?:service\w*|persistence)(?:\.[\w-]+)?$/,
      faultsIn: oneOf(
        'ClusterIP NodePort LoadBalancer ExternalName persistentVolumeClaim emptyDir hostPath configMap',
        'The chart or the API server refuses a type that it does not know.',
      ),
    },
  ],
  ...['cpu', 'memory'].map((key): [string, Check] => [
    key,
    {
      path: /resources\.(?:limits|requests)$/i,
      faultsIn: (name, { value }) => (stringAt(value)?.value ? (FORMATS.quantity?.(value, quote(name)) ?? []) : []),
    },
  ]),
  ...['secretName', 'existingClaim', 'existingSecret'].map((key): [string, Check] => [
    key,
    {
      path: /./,
      faultsIn: (name, entry) =>
        textsIn(entry)
          .filter(({ value }) => /^[\w.-]+["',;]$|^["'][\w.-]+$/.test(value))
          .map((at) => ({
            at,
            message: `${quote(name)} has a stray quote or comma`,
            help: 'It becomes part of the name, which no object can have. Remove it.',
          })),
    },
  ]),
  [
    'annotations',
    {
      path: /(?:^|\.)(?:service|ingress)(?:\.[\w-]+)?$/,
      faultsIn: (_, { key, value }) =>
        itemsAt(value).some(
          (item) => item.kind === 'map' && [...item.entries.keys()].some((name) => name.includes('/')),
        )
          ? [
              {
                at: key,
                message: '"annotations" is a list, but must be a mapping',
                help: 'Charts pass it on, and Kubernetes takes only a mapping there. Remove each "- ".',
              },
            ]
          : [],
    },
  ],
]);

const TYPED_BY_TABLES = ['enabled', 'annotations'];

export default defineRule({
  id: 'helm/invalid-value',
  on: allValues,
  severity: 'warning',
  summary:
    'The values that charts pass on to Kubernetes, such as types, modes and quantities, are ones that it accepts.',
  example: {
    given: chartAt('shop', '1.0.0'),
    wrong: valuesWith('service:', '  type: Loadbalancer'),
    right: valuesWith('service:', '  type: LoadBalancer'),
  },
  check({ values, hasTable }, report) {
    for (const { map, path } of sectionsOf(values))
      for (const [name, entry] of map.entries) {
        const check = CHECKS.get(name);
        if (hasTable && TYPED_BY_TABLES.includes(name)) continue;
        if (!check?.path.test(path.join('.') || '.')) continue;
        for (const { meant, ...fault } of check.faultsIn(name, entry)) {
          const written = stringAt(entry.value);
          const fix = meant && written ? replaceWithin(written, written.value, meant, 'unsafe') : undefined;
          report({ ...fault, fix, identity: [...path, name].join('.') });
        }
      }
  },
});
