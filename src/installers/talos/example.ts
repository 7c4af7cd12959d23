import type { ExampleFiles } from '../../core/rule.js';

const lines = (...all: readonly string[]): string => `${all.join('\n')}\n`;

export function patchWith(...text: readonly string[]): ExampleFiles {
  return { 'talos/patch.yaml': lines(...text) };
}

/** A patch with one interface, which has these further lines. */
export function interfaceWith(...text: readonly string[]): ExampleFiles {
  return patchWith(
    'machine:',
    '  network:',
    '    interfaces:',
    '      - interface: eth0',
    ...text.map((line) => `        ${line}`),
  );
}

/** A talconfig with a control plane and a worker, and these lines after them. */
export function talconfigWith(...text: readonly string[]): ExampleFiles {
  return {
    'talos/talconfig.yaml': lines(
      ...[
        'clusterName: home',
        'talosVersion: v1.12.6',
        'kubernetesVersion: v1.34.2',
        'endpoint: https://10.0.0.11:6443',
      ],
      'nodes:',
      '  - { hostname: cp1, ipAddress: 10.0.0.11, installDisk: /dev/sda, controlPlane: true }',
      '  - { hostname: w1, ipAddress: 10.0.0.21, installDisk: /dev/sda }',
      ...text,
    ),
  };
}

/** The same, giving talos/patch.yaml to one role or to every node. */
export function talconfigFor(role: 'controlPlane' | 'worker' | 'all'): ExampleFiles {
  return talconfigWith(role === 'all' ? 'patches: ["@patch.yaml"]' : `${role}:\n  patches: ["@patch.yaml"]`);
}

export function edited(files: ExampleFiles, old: string, text: string): ExampleFiles {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, content.replace(old, text)]));
}

export const TOPF: ExampleFiles = {
  'talos/topf.yaml': lines(
    ...['clusterName: home', 'clusterEndpoint: https://10.0.0.11:6443', 'kubernetesVersion: 1.34.2', 'nodes:'],
    '  - { host: cp1, ip: 10.0.0.11, role: control-plane }',
    '  - { host: w1, ip: 10.0.0.21, role: worker }',
  ),
};
