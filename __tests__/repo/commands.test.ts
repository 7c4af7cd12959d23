import { expect, test } from '@jest/globals';
import { kubespray } from '../support/clusters.js';
import { checkFiles, places } from '../support/rule-tester.js';

const RUN = 'ansible-playbook kubernetes_sigs.kubespray.cluster';

test.each([
  ['run.sh', `docker run image ${RUN} --tags=master\n`, [1]],
  ['run.sh', `ssh host "${RUN} -t master"\n`, [1]],
  ['Makefile', `PLAY = ${RUN}\nup:\n\t$(PLAY) -t master\n`, [3]],
  ['Dockerfile', `FROM image\nRUN ${RUN} \\\n  -t master\n`, [3]],
  ['.github/workflows/up.yml', `jobs:\n  up:\n    steps:\n      - run: ${RUN} -t master\n`, [4]],
  ['tasks.yml', `- shell: >\n    ${RUN} -i {{ inventory }}\n    --tags master\n`, [3]],
  ['run.sh', `${RUN} # -t master\n`, []],
  ['README.md', `${RUN} -t master\n`, []],
])('reads the command in %s: %j', async (path, text, lines) => {
  const report = await checkFiles({ ...kubespray({ release: '2.29.1' }), [path]: text });
  expect(places(report).filter((place) => place.includes('master-tag'))).toEqual(
    lines.map((line) => `warning kubespray/master-tag ${path}:${line}`),
  );
});
