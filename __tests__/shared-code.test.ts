import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from '@jest/globals';

const SHARED = [
  'core',
  'workspace',
  'formats',
  'repo',
  'ansible',
  'kubernetes',
  'cluster',
  'engine',
  'report',
  'github',
];
const INSTALLER =
  /kubespray|kubean|kubeadm|k3s|k0s|talos|\brke2?\b|viya|metallb|kube[-_]vip|k8s[-_]cluster|kube[-_](?:node|control_plane|master)\b/i;

/** Comments may give an installer as an instance, and a rule's example has to be written for one. */
const NOT_LOGIC = /\/\*[^]*?\*\/|^ *\/\/.*|^ {2}example: (?:.*\},$|\{$[^]*?^ {2}\},$)|^import .*\/example\.js';$/gm;
const EXAMPLES = /\/examples?\.ts$|^formats\/schema\/compiled\//;

const EXCEPTIONS = {
  'cluster/rules/service-uses-api-address.ts': 'it supersedes a rule by its id',
  'cluster/rules/strict-arp.ts': 'a part of its example',
  'cluster/rules/virtual-address.ts': 'a part of its example',
  'engine/config/installer.ts': 'a message shows how to write a release',
  'engine/rules/file-lost.ts': 'a part of its example',
  'engine/rules/unknown-release.ts': 'a part of its example',
  'formats/yaml/wrapper.ts': 'commands that people paste along with YAML',
  'kubernetes/later-edits.ts': 'the commands by which manuals change a running cluster',
};

test('shared code names no installer or add-on', () => {
  const naming = SHARED.flatMap((folder) =>
    readdirSync(join('src', folder), { recursive: true }).map((path) => `${folder}/${path.replaceAll(sep, '/')}`),
  )
    .filter((path) => path.endsWith('.ts') && !EXAMPLES.test(path))
    .filter((path) => INSTALLER.test(readFileSync(join('src', path), 'utf8').replace(NOT_LOGIC, '')));
  expect(naming.sort()).toEqual(Object.keys(EXCEPTIONS));
});
