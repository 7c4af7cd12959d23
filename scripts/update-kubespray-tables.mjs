// Regenerates src/installers/kubespray/release/data from local clones, which need their tags and release branches. It runs nothing in them.
// Usage: npx tsx scripts/update-kubespray-tables.mjs KUBESPRAY_CLONE KUBEAN_CLONE
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Clone } from './kubespray-tables/clone.mjs';
import { describeBuild } from './kubespray-tables/facts.mjs';
import { readHistory } from './kubespray-tables/history.mjs';

const root = join(import.meta.dirname, '..');
const [kubesprayPath, kubeanPath] = process.argv.slice(2);
if (!kubesprayPath || !kubeanPath) {
  console.error('Usage: update-kubespray-tables.mjs KUBESPRAY_CLONE KUBEAN_CLONE');
  process.exit(2);
}

/** [0, 1, 2, 5] becomes "0-2,5". */
function runsOf(indexes) {
  const starts = indexes.filter((index) => !indexes.includes(index - 1));
  const ends = indexes.filter((index) => !indexes.includes(index + 1));
  return starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`)).join(',');
}

function groupInto(pairs) {
  const groups = new Map();
  for (const [key, value] of pairs) groups.set(key, [...(groups.get(key) ?? []), value]);
  return [...groups];
}

/** Each fact once, filed under the builds that have it. */
function tabulate(factsByBuild) {
  const holders = groupInto(factsByBuild.flatMap((facts, index) => [...new Set(facts)].map((fact) => [fact, index])));
  const rows = groupInto(holders.map(([fact, indexes]) => [runsOf(indexes), fact]));
  return Object.fromEntries(rows.map(([runs, facts]) => [runs, facts.sort().join(' ')]));
}

function write(name, data) {
  writeFileSync(join(root, 'src/installers/kubespray/release/data', name), `${JSON.stringify(data, null, 1)}\n`);
}

const kubespray = new Clone(kubesprayPath);
const { builds, sprayJobs, between, older } = readHistory(kubespray, new Clone(kubeanPath));
const schema = JSON.parse(readFileSync(join(root, 'schemas/kubespray-variables.schema.json'), 'utf8'));
const described = builds.map(({ commit }) => describeBuild(kubespray.tree(commit), Object.keys(schema.properties)));

// The default of a variable that comes or goes tells a wish from a value that was merely copied.
const settable = described.map((facts) => new Set(facts.settable));
const isTransient = (fact) => !settable.every((names) => names.has(fact.split('=')[0]));
for (const facts of described) {
  facts.defaults.push(...facts.switchesAndNumbers.filter(isTransient));
  delete facts.switchesAndNumbers;
}

write('kubespray-releases.json', {
  builds: builds.map(({ commit, follows, kind }) => `${commit.slice(0, 8)} ${kind} ${follows}`),
  sprayJobs,
  facts: Object.fromEntries(
    Object.keys(described[0]).map((section) => [section, tabulate(described.map((facts) => facts[section]))]),
  ),
});
const minorOf = (version) => version.split('.').slice(0, 2).join('.');
const spanOf = (tool, versions) => ({ tool, oldest: minorOf(versions[0]), newest: minorOf(versions.at(-1)) });
write('coverage.json', {
  kubespray: spanOf(
    'Kubespray',
    builds.map(({ follows }) => follows),
  ),
  kubean: spanOf('kubean', Object.keys(sprayJobs)),
});
write('kubespray-commits.json', { between, older });
console.log(`${builds.length} builds of Kubespray, ${Object.keys(sprayJobs).length} tags of kubean`);
