import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from '@jest/globals';
import { transformSync } from 'esbuild';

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

const EXAMPLES = /[/-]examples?\.ts$|^formats\/schema\/compiled\//;
/** A rule's example has to be written for some installer, and a rule supersedes another by its id. */
const NOT_LOGIC = /^( +)(?:example|supersedes): (?:.*,$|.*[{([]$[^]*?^\1[})\]]+,$)/gm;

/** The code that is left without comments and examples, and without the helpers and imports that only examples use. */
function logicOf(source: string): string {
  const options = { loader: 'ts', format: 'esm', treeShaking: true, minifyWhitespace: true } as const;
  const { code } = transformSync(source.replace(NOT_LOGIC, ''), options);
  return code.replace(/import\{[^}]*\}from"[^"]*examples?\.js"/g, '');
}

const namesInstaller = (source: string) => INSTALLER.test(source) && INSTALLER.test(logicOf(source));

const EXCEPTIONS = {
  'engine/config/installer.ts': 'a message shows how to write a release',
  'formats/yaml/wrapper.ts': 'commands that people paste along with YAML',
  'kubernetes/later-edits.ts': 'the commands by which manuals change a running cluster',
  'kubernetes/references/rules/ingress-class.ts': 'distributions that bring an ingress controller of their own',
};

test('shared code names no installer or add-on', () => {
  const naming = SHARED.flatMap((folder) =>
    readdirSync(join('src', folder), { recursive: true }).map((path) => `${folder}/${path.replaceAll(sep, '/')}`),
  )
    .filter((path) => path.endsWith('.ts') && !EXAMPLES.test(path))
    .filter((path) => namesInstaller(readFileSync(join('src', path), 'utf8')));
  expect(naming.sort()).toEqual(Object.keys(EXCEPTIONS));
});

test("a name counts in a rule's check, and not in its example", () => {
  const rule = (check: string) =>
    `const file = () => 'k3s.yaml';\nexport default {\n  example: { wrong: file() },\n  check: ${check},\n};\n`;
  expect([rule('() => 1'), rule('file')].map(namesInstaller)).toEqual([false, true]);
});
