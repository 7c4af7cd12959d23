import type { Span } from '../../core/source-file.js';
import { entriesAt, entryAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { listOf } from '../../core/wording.js';
import { containersOf } from '../objects.js';
import { valuesAt } from './paths.js';
import type { WellFormedObject } from './well-formed-objects.js';

/** What the API server refuses in an object of the right shape. */
export interface Refusal {
  readonly at: Span;
  readonly fault: string;
  readonly symptom: string;
  readonly remedy: string;
}

interface Check extends Omit<Refusal, 'at'> {
  /** Kinds, or `pod` or `container`, as in table.ts. */
  readonly from: string;
  find(root: Value): readonly (Span | false | undefined)[];
}

const HANDLERS = ['exec', 'httpGet', 'tcpSocket', 'grpc'];
const PREFIXES = 'KMGTPE';

/** A null or an empty text counts as not written. */
function given(holder: Value | undefined, ...path: readonly string[]): Value | undefined {
  const value = valueAt(holder, ...path);
  return value?.kind === 'null' || stringAt(value)?.value === '' ? undefined : value;
}

function amountOf(value: Value | undefined): number {
  const text = value?.kind === 'number' || value?.kind === 'string' ? String(value.value) : '';
  const [, digits, unit = '', isBinary] = /^(\d+(?:\.\d+)?)([mkKMGTPE]?)(i?)$/.exec(text) ?? [];
  const power = unit === 'm' ? -1 : unit === '' ? 0 : PREFIXES.indexOf(unit.toUpperCase()) + 1;
  // To the thousandth, as Kubernetes rounds.
  return Math.round(Number(digits) * (isBinary ? 1024 : 1000) ** power * 1000);
}

const CHECKS: readonly Check[] = [
  {
    from: 'Service',
    fault: 'several ports, and this one has no name',
    symptom: 'name: Required value',
    remedy: 'Give each port a name.',
    find(root) {
      const ports = valuesAt(root, 'spec ports *');
      return [ports.length > 1 && ports.find((port) => port.kind === 'map' && !given(port, 'name'))];
    },
  },
  {
    from: 'Service',
    fault: 'a "nodePort", but the type ClusterIP',
    symptom: "may not be used when `type` is 'ClusterIP'",
    remedy: 'Set "type" to NodePort or LoadBalancer, or remove the node port.',
    find: (root) =>
      !given(root, 'spec', 'type') || stringAt(root, 'spec', 'type')?.value === 'ClusterIP'
        ? valuesAt(root, 'spec ports * nodePort').filter((port) => port.kind === 'number' && port.value !== 0)
        : [],
  },
  {
    from: 'Service container',
    fault: 'a port number that is out of range',
    symptom: 'must be between 1 and 65535',
    remedy: 'Correct the number.',
    find: (root) =>
      ['spec ports * port', 'ports * containerPort']
        .flatMap((path) => valuesAt(root, path))
        .filter((port) => port.kind === 'number' && port.value > 65_535),
  },
  {
    from: 'container',
    fault: 'a variable with both "value" and "valueFrom"',
    symptom: 'may not be specified when `value` is not empty',
    remedy: 'Remove one. A patch must set the other to null.',
    find: (root) =>
      valuesAt(root, 'env *').map(
        (each) => given(each, 'valueFrom') && given(each, 'value')?.kind === 'string' && entryAt(each, 'value')?.key,
      ),
  },
  {
    from: 'container',
    fault: `a probe without exactly one of ${listOf(HANDLERS, 'or')}`,
    symptom: 'handler type',
    remedy: 'Give the probe one way to check. A patch must set the old one to null.',
    find: (root) =>
      ['livenessProbe', 'readinessProbe', 'startupProbe'].map((name) => {
        const probe = valueAt(root, name);
        const isWrong = probe?.kind === 'map' && HANDLERS.filter((handler) => given(probe, handler)).length !== 1;
        return isWrong && entryAt(root, name)?.key;
      }),
  },
  {
    from: 'container',
    fault: 'a request that is above its limit',
    symptom: 'must be less than or equal to',
    remedy: 'Lower the request, or raise the limit.',
    find: (root) =>
      [...entriesAt(root, 'resources', 'requests')].map(
        ([name, { value }]) => amountOf(value) > amountOf(valueAt(root, 'resources', 'limits', name)) && value,
      ),
  },
  {
    from: 'pod',
    fault: 'a volume with two sources',
    symptom: 'may not specify more than 1 volume type',
    remedy: 'Start each volume with "- name:". A patch must set the old source to null.',
    find: (root) =>
      valuesAt(root, 'volumes *').map(
        (volume) => [...entriesAt(volume)].filter(([key]) => key !== 'name' && given(volume, key))[1]?.[1].key,
      ),
  },
  {
    from: 'Deployment',
    fault: '"rollingUpdate" under the strategy Recreate',
    symptom: "may not be specified when strategy `type` is 'Recreate'",
    remedy: 'Remove it, or set it to null.',
    find(root) {
      const strategy = valueAt(root, 'spec', 'strategy');
      const isBoth = stringAt(strategy, 'type')?.value === 'Recreate' && given(strategy, 'rollingUpdate');
      return [isBoth && entryAt(strategy, 'rollingUpdate')?.key];
    },
  },
  {
    from: 'Deployment StatefulSet DaemonSet',
    fault: 'a "restartPolicy" that only a Job or a Pod may have',
    symptom: 'restartPolicy: Unsupported value',
    remedy: 'Remove it.',
    find: (root) =>
      valuesAt(root, 'spec template spec restartPolicy').filter((policy) =>
        ['Never', 'OnFailure'].includes(stringAt(policy)?.value ?? ''),
      ),
  },
  {
    from: 'Job CronJob',
    fault: 'pods whose "restartPolicy" is not OnFailure or Never',
    symptom: 'restartPolicy: Required value',
    remedy: 'Set it in the spec of the pod template: the default is Always.',
    find: (root) =>
      ['spec template', 'spec jobTemplate spec template']
        .flatMap((path) => valuesAt(root, path))
        .map((template) => {
          const policy = given(template, 'spec', 'restartPolicy');
          return policy ? stringAt(policy)?.value === 'Always' && policy : entryAt(template, 'spec')?.key;
        }),
  },
  {
    from: 'CronJob',
    fault: 'a schedule that does not have five fields',
    symptom: 'expected exactly 5 fields',
    remedy: 'Write the minute, hour, day, month and weekday.',
    find: (root) =>
      valuesAt(root, 'spec schedule').filter((schedule) => {
        const text = stringAt(schedule)?.value.trim() ?? '';
        return /^[\d*][A-Za-z\d\s*?/,-]*$/.test(text) && text.split(/\s+/).length !== 5;
      }),
  },
];

export function refusalsOf({ object, template }: WellFormedObject): Refusal[] {
  const starts: [string, Value[]][] = [
    [object.kind, [object.root]],
    ['pod', valuesAt(template, 'spec')],
    ['container', containersOf(template)],
  ];
  return starts.flatMap(([start, roots]) =>
    CHECKS.filter(({ from }) => from.split(' ').includes(start)).flatMap((check) =>
      roots.flatMap((root) => check.find(root)).flatMap((at) => (at ? { ...check, at } : [])),
    ),
  );
}
