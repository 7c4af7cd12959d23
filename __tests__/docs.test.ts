import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { builtInRules } from '../src/engine/rule-list.js';
import { kubespray } from './support/clusters.js';
import { runCli } from './support/disk.js';
import { snippetsOf } from './support/docs.js';
import { checkFiles } from './support/rule-tester.js';

const pagesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .map((path) => join(folder, path));
const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...pagesIn('docs'), ...pagesIn('examples')];

const anchorsOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test("the README's sample is what its command prints", () => {
  const [, args = ''] = /^node dist\/cli\/index\.js (.*)$/m.exec(readFileSync('README.md', 'utf8')) ?? [];
  const { status, stdout } = runCli('.', args.split(' '));
  expect(status).toBe(0);
  // Outside git, paths start at the example's folder.
  const withoutFolder = (text: string) => text.replaceAll('examples/broken/', '');
  expect(withoutFolder(stdout)).toContain(withoutFolder(snippetsOf('README.md', 'text')[0]!));
});

test.each(
  snippetsOf('docs/configuration.md', 'yaml').filter((text) =>
    /^(extends|rules|ignores|clusters|policies):/m.test(text),
  ),
)('the configuration %# is accepted', async (config) => {
  const others = {
    'policy/org.yml': '',
    'node_modules/@acme/cluster-policy/policy.yml': '',
    'policy/pool.schema.json': '{}',
    'inventory/common/groups.ini': '[site]\n',
    'vars/prod.yml': 'a: 1\n',
    'manifests/prod/a.yml': '',
    'nodes/agent-1/config.yaml': '',
  };
  expect((await checkFiles({ ...kubespray(), ...others, '.cluster-preflight.yml': config })).clusters).not.toEqual([]);
});

test.each(PAGES)('%s links only to files and headings that exist, and names only rules that exist', (page) => {
  const text = readFileSync(page, 'utf8');
  const prose = text.replace(/^```[^]*?^```$/gm, '');
  const links = [...prose.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, link]) => link!);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
  const anchors = [...prose.matchAll(/\]\(((?!https?:)[^)#]*)#([^)]+)\)/g)];
  const broken = anchors.filter(
    ([, link, anchor]) => !anchorsOf(link ? join(dirname(page), link) : page).includes(anchor!),
  );
  expect(broken.map(([link]) => link)).toEqual([]);

  const ids = builtInRules.map(({ id }) => id);
  const areas = new Set(ids.map((id) => id.split('/')[0]));
  const named = [...prose.matchAll(/`([a-z\d-]+)\/[a-z\d]+(?:-[a-z\d]+)+`/g)]
    .filter(([, area]) => areas.has(area))
    .map(([id]) => id.slice(1, -1));
  expect(named.filter((id) => !ids.includes(id))).toEqual([]);
});
