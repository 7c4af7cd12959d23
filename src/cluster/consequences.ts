import type { Diagnostic } from '../core/diagnostic.js';
import type { Severity } from '../core/finding.js';
import type { Reporter } from '../core/rule.js';

/** The faults that installers treat differently, each with what holds unless an installer says otherwise. */
const USUAL = {
  'no-control-plane': 'warning',
  'no-etcd': 'warning',
  'no-worker': 'warning',
  'even-etcd': 'warning',
  'duplicate-address': 'warning',
  'duplicate-connection': 'warning',
  'duplicate-name': 'warning',
  'invalid-node-name': 'error',
  'invalid-address': 'error',
  'host-bits': 'accepted',
  /** The pod range equals the service range or lies inside it. */
  'pods-within-services': 'warning',
  'services-within-pods': 'warning',
  /** The subnet of the machines overlaps the pod or service range. */
  'node-range-overlap': 'warning',
  /** The pod range is smaller than one node's block, or the service range holds too few addresses. */
  'range-too-small': 'error',
  'too-few-node-blocks': 'warning',
  'dns-address': 'warning',
  /** The first control plane or etcd node is another one than before. */
  'first-node-changed': 'accepted',
  /** The installer itself moves by more than one minor release. */
  'release-skipped': 'accepted',
  'node-removed': 'warning',
} as const satisfies Record<string, Severity | 'accepted'>;

export type Fault = keyof typeof USUAL;

export interface Consequence {
  readonly severity: Severity | 'accepted';
  /** A sentence on what this installer does, with the error text that its users would search for. */
  readonly symptom?: string;
}

export type Consequences = Readonly<Partial<Record<Fault, Consequence>>>;

/** A reporter that gives each diagnostic the severity and the symptom that `fault` has with this installer. */
export function reporterFor(fault: Fault, consequences: Consequences, report: Reporter): Reporter {
  const { severity, symptom }: Consequence = consequences[fault] ?? { severity: USUAL[fault] };
  return (diagnostic: Diagnostic) => {
    if (severity === 'accepted') return;
    report({ severity, ...diagnostic, help: [symptom, diagnostic.help].filter(Boolean).join(' ') });
  };
}

export function isAccepted(fault: Fault, consequences: Consequences): boolean {
  return (consequences[fault]?.severity ?? USUAL[fault]) === 'accepted';
}
