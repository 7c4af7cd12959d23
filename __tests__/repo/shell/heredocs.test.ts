import { describe, expect, test } from '@jest/globals';
import { checkFiles, places } from '../../support/rule-tester.js';

const POOL = 'apiVersion: metallb.io/v1beta1\nkind: IPAddressPool\nmetadata:\n  name: main\nspec:\n  addresses:\n';

async function errorsIn(script: string) {
  const report = await checkFiles({ 'setup.sh': `#!/bin/bash\n${script}` });
  return places(report).filter((place) => place.startsWith('error'));
}

describe('YAML in shell scripts', () => {
  test.each(['cat > pool.yml <<EOF', 'kubectl apply -f - <<"EOF"', 'cat <<EOF | sudo tee "$DIR/pool.yaml"'])(
    'is checked at its true lines after %s',
    async (command) =>
      expect(await errorsIn(`${command}\n${POOL}  - 10.0.0.300/28\nEOF\n`)).toEqual([
        'error metallb/invalid-address setup.sh:9',
      ]),
  );

  test('loses its leading tabs after <<-', async () => {
    const body = `${POOL}  - $RANGE\n  - 10.0.0.300/28\nEOF\n`.replace(/^(?=.)/gm, '\t');
    expect(await errorsIn(`cat > pool.yml <<-EOF\n${body}`)).toEqual(['error metallb/invalid-address setup.sh:10']);
  });

  test.each(['sed -i "s/300/$N/" pool.yml', 'echo "  - 10.0.1.0/28" >> pool.yml'])(
    'is listed as skipped when followed by %s',
    async (edit) => {
      const report = await checkFiles({ 'setup.sh': `cat > pool.yml <<EOF\n${POOL}  - 10.0.0.300/28\nEOF\n${edit}\n` });
      expect(report.findings).toEqual([]);
      expect(report.files.skipped).toEqual([{ file: 'setup.sh', reason: expect.stringContaining('then changes') }]);
    },
  );

  test.each(['sed -i s/a/b/ old-pool.yml', '# sed -i s/a/b/ pool.yml'])('is still checked beside %s', async (edit) =>
    expect(await errorsIn(`cat > pool.yml <<EOF\n${POOL}  - 10.0.0.300/28\nEOF\n${edit}\n`)).toEqual([
      'error metallb/invalid-address setup.sh:9',
    ]),
  );

  test('is not listed where no system knows it', async () =>
    expect((await checkFiles({ 'a.sh': 'envsubst > app.yml <<EOF\nport: 1\nEOF\n' })).files.skipped).toEqual([]));

  test('has its syntax errors reported', async () =>
    expect(await errorsIn(`cat > a.yml <<EOF\n${POOL}  - 10.0.0.0/28\n  autoAssign true\nEOF\n`)).toEqual([
      'error syntax/yaml setup.sh:10',
    ]));

  test.each([
    ['expansions', `cat > a.yml <<EOF\n${POOL}  - $A\n  - \${B:-x}\n  - $(cat "c: d")-\`e\`\nEOF\n`],
    ['an expansion in brackets', `cat > a.yml <<EOF\n${POOL.trimEnd()} [$A]\nEOF\n`],
    ['an expansion that supplies lines', `cat > a.yml <<EOF\n${POOL}$LINES\nEOF\n`],
    ['a file that is added to', `cat > a.yml <<EOF\n${POOL}EOF\necho "  - $A" >> a.yml\n`],
    ['a file that is edited', `cat > a.yml <<EOF\n${POOL}  - RANGE\nEOF\nsed -i "s/RANGE/$A/" a.yml\n`],
    ['text that is filtered', `cat <<EOF | sed "s/RANGE/$A/" > a.yml\n${POOL}  - RANGE\nEOF\n`],
    ['text that is only shown', `# writes a.yml\ncat <<EOF\n${POOL}  - RANGE\nEOF\n`],
  ])('gets no error for %s', async (_, script) => expect(await errorsIn(script)).toEqual([]));
});
