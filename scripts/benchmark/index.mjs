// Times the bundled command line, whole process, and `ansible-inventory --list` beside it if that is on PATH.
// Usage: npm run benchmark [-- PATTERN]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commitAll, write, writeClusters, writeFleet, writeUnrelated } from './repositories.mjs';

const CLI = process.env.CLUSTER_PREFLIGHT_CLI ?? join(import.meta.dirname, '../../dist/cli/index.js');
const REPEATS = 5;
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function median(command, args, cwd, repeats) {
  const runs = Array.from({ length: repeats }, () => {
    const start = performance.now();
    const result = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 29 });
    return { ...result, seconds: (performance.now() - start) / 1000 };
  });
  return runs.sort((left, right) => left.seconds - right.seconds)[repeats >> 1];
}

const fleet = (size, options) => (root) => ({ inventory: writeFleet(root, size, options) });
const faulty = (size) => (root) => void writeFleet(root, size, { extra: { ansible_port: 99999 } });

/** Each writes a repository, and may name an inventory for Ansible to read, or arguments for us. */
const SCENARIOS = {
  '20 hosts': fleet(20),
  '10,000 hosts, YAML': fleet(10_000),
  '10,000 hosts, INI': fleet(10_000, { format: 'ini' }),
  '100,000 hosts, YAML': (root) => void writeFleet(root, 100_000),
  '20 hosts and 50,000 unrelated files': (root) => {
    writeFleet(root, 20);
    writeUnrelated(root, 50_000);
    commitAll(root);
  },
  '50 clusters': (root) => writeClusters(root, 50),
  '500 clusters': (root) => writeClusters(root, 500),
  '500 clusters, one changed, --base': (root) => {
    writeClusters(root, 500);
    commitAll(root);
    write(root, 'inventory/site-7/group_vars/all/all.yml', ['ansible_user: admin', 'ansible_become: true']);
    return { args: ['--base', 'HEAD'] };
  },
  '1,000 findings': faulty(1000),
  '10,000 findings': faulty(10_000),
};

console.log(
  '| Repository | Findings | Seconds | Peak MB | Ansible, seconds | Times faster |\n|---|---|---|---|---|---|',
);
for (const [name, prepare] of Object.entries(SCENARIOS).filter(([name]) =>
  new RegExp(process.argv[2] ?? '').test(name),
)) {
  const root = mkdtempSync(join(tmpdir(), 'benchmark-'));
  try {
    const { inventory, args = [] } = prepare(root) ?? {};
    const ours = median(
      process.execPath,
      ['--import', PRINT_PEAK_MEMORY, CLI, 'check', '--fail-on', 'never', ...args],
      root,
      REPEATS,
    );
    if (ours.status !== 0) throw new Error(`${name}: ${ours.stderr}`);
    const findings = ours.stdout.match(/^(error|warning|notice)\[/gm)?.length ?? 0;
    const ansible = inventory && median('ansible-inventory', ['-i', inventory, '--list'], root, 3);
    const compared =
      ansible?.status === 0 ? [ansible.seconds.toFixed(2), (ansible.seconds / ours.seconds).toFixed(1)] : ['', ''];
    console.log(
      `| ${[name, findings, ours.seconds.toFixed(2), Math.round(Number(ours.stderr) / 1024), ...compared].join(' | ')} |`,
    );
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
