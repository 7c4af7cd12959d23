import { expect, test } from '@jest/globals';
import { checkFiles } from '../support/rule-tester.js';

const podReading = (source: string, name: string) => `apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  containers:
    - name: web
      image: nginx
      env:
        - name: MODE
          valueFrom:
            ${source}:
              name: ${name}
              key: MDOE
`;

test.each([
  ['Secret', 'secretGenerator', 'secretKeyRef'],
  ['ConfigMap', 'configMapGenerator', 'configMapKeyRef'],
])('a finding on a generated %s does not depend on its content', async (kind, generator, source) => {
  const findingsWith = async (value: string) =>
    (
      await checkFiles({
        'kustomization.yaml': `resources: [web.yaml]\n${generator}:\n  - name: db\n    literals: [MODE=${value}]\n`,
        'web.yaml': podReading(source, 'db'),
      })
    ).findings;
  const findings = await findingsWith('fast');
  expect(findings).toMatchObject([{ message: expect.stringMatching(`^${kind} "[^-]+" has no key "MDOE"$`) }]);
  expect(await findingsWith('slow')).toEqual(findings);
});

test('a hash that is written out stays part of the name', async () => {
  const fingerprintWith = async (name: string) => {
    const { findings } = await checkFiles({
      'kustomization.yaml': 'resources: [web.yaml, db.yaml]\n',
      'db.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\ndata: { MODE: fast }\n`,
      'web.yaml': podReading('configMapKeyRef', name),
    });
    expect(findings).toMatchObject([{ rule: 'kubernetes/missing-key' }]);
    return findings[0]!.fingerprint;
  };
  expect(await fingerprintWith('db-hbg8md8tt7')).not.toBe(await fingerprintWith('db'));
});
