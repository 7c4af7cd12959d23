import type { Encoding } from '../../core/encoding.js';

/** Whose YAML: Ansible's PyYAML, go-yaml v2 (RKE, K3s, k0sctl), or that of kubectl and kubeadm. */
export type Dialect = 'ansible' | 'go' | 'kubernetes';

interface Reader {
  /** Begins a sentence. */
  readonly name: string;
  readonly encodings: readonly Encoding[];
  /** What a user sees when the tool meets a syntax error. */
  readonly symptom: string;
}

export const READERS: Record<Dialect, Reader> = {
  ansible: {
    name: 'Ansible',
    encodings: ['utf-8', 'utf-8-bom'],
    symptom:
      'Ansible would read nothing of this YAML ("YAML parsing failed", "Syntax Error while loading YAML"). It stops at a ' +
      'broken variables file, but skips a broken inventory with only a warning, and fails later on a missing host or group.',
  },
  go: {
    name: 'The installer',
    encodings: ['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be'],
    symptom: 'The installer would stop with a "yaml:" error, which often blames another line.',
  },
  kubernetes: {
    name: 'Kubernetes',
    // kubectl replaces stray bytes before it parses.
    encodings: ['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be', 'latin1'],
    symptom: 'It would be refused with "error converting YAML to JSON", which often blames another line.',
  },
};
