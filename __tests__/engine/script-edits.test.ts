import { expect, test } from '@jest/globals';
import { formatReport } from '../../src/index.js';
import { ranges, rke } from '../support/clusters.js';
import { checkFiles, checkScenario, places } from '../support/rule-tester.js';

const FILES = { 'cluster.yml': rke(['192.168.1.11'], ranges({ pods: '10.42.0.0/99' })) };
const ERROR = ['error cluster/invalid-address cluster.yml:7'];
const S = '"s|10.42.0.0/99|${PODS}|"';
const SED = `sed -i ${S} cluster.yml`;
const workflow = (step: string) => `jobs:\n  up:\n    steps:\n      - ${step}\n`;

test.each([
  ['up.sh', SED],
  ['bin/up', `#!/bin/bash\n${SED}`],
  ['tools/up.sh', `cd "$(dirname "$0")/.."\nFILE=cluster.yml\nsudo sed -i '' -e ${S} "$FILE"`],
  ['up.sh', `for file in a.yml cluster.yml; do sed -i ${S} "$file"; done`],
  ['up.sh', `sed -i.bak ${S} *.yml`],
  ['up.sh', `edit() {\n  ${SED}\n}\nedit`],
  ['up.sh', `sed ${S} cluster.yml > new && mv new cluster.yml`],
  ['up.sh', `cat cluster.yml | sed s/a/b/ | sed ${S} | kubectl apply -f -`],
  ['up.sh', `perl -pi -e ${S} cluster.yml`],
  ['Makefile', "FILE := cluster.yml\nup:\n\t@sed -i -e 's/10\\.42\\.0\\.0\\/99/$(PODS)/g' \\\n\t  $(FILE)"],
  ['justfile', "up pods:\n    sed -i 's|10.42.0.0/99|{{ pods }}|' cluster.yml"],
  ['Taskfile.yml', "tasks:\n  up:\n    cmds:\n      - sed -i 's|10.42.0.0/99|{{.PODS}}|' cluster.yml"],
  ['.github/workflows/up.yml', workflow('run: sed -i "s#x#y#; s#10.42.0.0/99#${{ vars.PODS }}#" cluster.yml')],
  ['.gitlab-ci.yml', `up:\n  script:\n    - FILE=cluster.yml\n    - sed -i ${S} $FILE`],
  ['Jenkinsfile', `steps {\n  sh '${SED}'\n}`],
])('text that %s replaces with %j is unknown, and listed', async (path, text) => {
  const report = await checkFiles({ ...FILES, [path]: text });
  expect(places(report)).toEqual([]);
  expect(report.suppressed).toMatchObject([{ rule: 'cluster/invalid-address', editedBy: { file: path } }]);
  expect(formatReport(report, 'text')).toContain(`replaces the value, at ${path}:`);
});

test.each([
  ['up.sh', 'sed -i "s|192.168.1.11|${NODE}|" cluster.yml'],
  ['up.sh', 'sed -i "s|cluster_cidr|${KEY}|" cluster.yml'],
  ['up.sh', `sed -i ${S} charts/values.yaml`],
  ['tools/bump.sh', `#!/bin/sh\n# ${SED}`],
  ['up.sh', `true # ${SED}`],
  ['up.sh', `echo '${SED}'`],
  ['up.sh', `cat <<'EOF'\n${SED}\nEOF`],
  ['up.sh', `exit 0\n${SED}`],
  ['up.sh', `if false; then\n${SED}\nfi`],
  ['up.sh', `edit() {\n  ${SED}\n}`],
  ['up.sh', `cd other\n${SED}`],
  ['up.sh', `cd "$ELSEWHERE"\n${SED}`],
  ['up.sh', `sed ${S} cluster.yml`],
  ['up.sh', `sed ${S} cluster.yml > copy.yml`],
  ['up.sh', `sed -i ${S.replaceAll('"', "'")} cluster.yml`],
  ['examples/up.sh', SED],
  ['Makefile', `up:\n\t# ${SED}\n# ${SED}`],
  ['charts/Makefile', `up:\n\t${SED}`],
  ['.github/workflows/up.yml', workflow(`name: ${SED}`)],
  ['.github/workflows/up.yml', workflow(`run: ${SED}\n        working-directory: other`)],
  ['.github/workflows/up.yml', workflow(`run: ${SED}\n        if: false`)],
  ['Jenkinsfile', `// sh '${SED}'`],
  ['README.md', SED],
])('%s with %j excuses nothing', async (path, text) => {
  expect(places(await checkFiles({ ...FILES, [path]: text }))).toEqual(ERROR);
});

test('a script edits the file beside it, and not its namesake', async () => {
  const report = await checkFiles({ ...FILES, 'lab/cluster.yml': FILES['cluster.yml'], 'lab/up.sh': SED });
  expect(places(report)).toEqual(ERROR);
});

test('a script in an excluded folder excuses nothing', async () => {
  expect(places(await checkFiles({ ...FILES, 'tools/up.sh': SED }, { config: { exclude: ['tools'] } }))).toEqual(ERROR);
});

test('a placeholder is unknown even if only a copy is edited', async () => {
  const files = { 'cluster.yml': `${rke(['192.168.1.11'], '')}network:\n  plugin: my__cni\n` };
  expect(places(await checkFiles(files))).not.toEqual([]);
  expect(places(await checkFiles({ ...files, 'up.sh': 'sed "s/my__cni/$CNI/" cluster.yml > out.yml' }))).toEqual([]);
});

test('a finding that rests on replaced text elsewhere is silent too', async () => {
  const files = { 'cluster.yml': rke(['10.42.0.11'], ranges({})) };
  expect(places(await checkFiles(files))).toEqual(['warning cluster/address-in-range cluster.yml:7']);
  expect(places(await checkFiles({ ...files, 'up.sh': 'sed -i "s/10.42.0.11/$NODE/" cluster.yml' }))).toEqual([]);
});

test('a change cannot excuse itself where the configuration comes from the base', async () => {
  const [before, files] = [{ 'cluster.yml': rke(['192.168.1.11'], ranges({})) }, { ...FILES, 'up.sh': SED }];
  const errors = async (base: Record<string, string>) =>
    places(await checkScenario({ before: base, files, options: { configFrom: 'base' } })).filter((place) =>
      place.startsWith('error'),
    );
  expect(await errors(before)).toEqual(ERROR);
  expect(await errors({ ...before, 'old.sh': SED })).toEqual([]);
  const { configuration } = await checkScenario({ before, files });
  expect(configuration?.silenced).toMatchObject([{ reason: 'sed replaces the value, at up.sh:1' }]);
});

test.each([
  ['/opt/cluster.yml', []],
  ['/opt/other.yml', ['error syntax/yaml rke/cluster.yml:2']],
])('a token that a script beside the file replaces in %s', async (target, expected) => {
  const report = await checkFiles({
    'rke/cluster.yml': 'nodes:\n  - address: %master_ip%\n    user: ubuntu\n    role: [controlplane, etcd, worker]\n',
    'rke/up.sh': `sed -e "s,%master_ip%,$1,g" -i ${target}`,
  });
  expect(places(report)).toEqual(expected);
});
