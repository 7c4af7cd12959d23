// The rows of the benchmark and their targets. A row comes after the one that it is judged `against`.
import { basename } from 'node:path';
import { overlayFiles, roleFiles } from './estate.js';
import type { Measured, Peer, Scenario, Verdict } from './measure.js';
import { commitAll, write, writeAll, writeClusters, writeFleet, writeUnrelated, type Format } from './repositories.js';

type Judge = NonNullable<Scenario['judge']>;

const FORMATS = ['text', 'json', 'sarif', 'github', 'markdown'];
const number = (value: number): string => value.toLocaleString('en');

/** Without `times` the row is only for information. */
function fasterThan({ program }: Peer, times: number | undefined, { seconds, peerSeconds }: Measured): Verdict {
  const target = times === undefined ? undefined : `${times} times faster`;
  return peerSeconds === undefined
    ? { target, result: `${program} is not on PATH` }
    : {
        target,
        result: `${(peerSeconds / seconds).toFixed(1)} times faster than ${program}'s ${peerSeconds.toFixed(2)} s`,
        met: times === undefined ? undefined : peerSeconds / seconds >= times,
      };
}

function atMostTimes(times: number, what: string, megabytes = Infinity): Judge {
  return (ours, other) => ({
    target: `at most ${times} times${Number.isFinite(megabytes) ? `, under ${number(megabytes)} MB` : ''}`,
    result: `${(ours.seconds / other.seconds).toFixed(2)} times ${what}`,
    met: ours.seconds / other.seconds <= times && ours.megabytes < megabytes,
  });
}

function addsAtMost(seconds: number): Judge {
  return (ours, other) => ({
    target: `at most ${seconds} s more`,
    result: `${(ours.seconds - other.seconds).toFixed(2)} s more than without them`,
    met: ours.seconds - other.seconds <= seconds,
  });
}

/** With no rules it only parses. It exits with 1 if any file is not YAML. */
const YAMLLINT: Peer = { program: 'yamllint', args: ['-d', '{rules: {}}', '.'], statuses: [0, 1] };

/** The target holds where both programs have much the same to read. */
export function realRepository(folder: string): Scenario {
  return {
    name: `Repository ${basename(folder)}`,
    repository: folder,
    peer: YAMLLINT,
    judge(ours) {
      const { yamlFiles, unreadYamlFiles } = ours;
      const percent = Math.floor((100 * (yamlFiles - unreadYamlFiles)) / Math.max(1, yamlFiles));
      const verdict = fasterThan(YAMLLINT, yamlFiles >= 400 && percent >= 70 ? 1.5 : undefined, ours);
      return { ...verdict, result: `${verdict.result}; read ${percent}% of ${number(yamlFiles)} YAML files` };
    },
  };
}

const fleet = (size: number, format: Format): Scenario => ({
  name: `${number(size)} hosts, ${format.toUpperCase()}`,
  repository: (root) => writeFleet(root, size, { format }),
  expected: { nodes: size },
});

function besideAnsible(size: number, format: Format, times: number): Scenario {
  const peer = {
    program: 'ansible-inventory',
    args: ['-i', `inventory/prod/hosts.${format}`, '--list'],
    statuses: [0],
  };
  return { ...fleet(size, format), peer, judge: (ours) => fasterThan(peer, times, ours) };
}

const largeFleet = (format: Format): Scenario => ({
  ...fleet(100_000, format),
  against: fleet(10_000, format).name,
  judge: atMostTimes(12, '10,000 hosts', 1500),
});

const clusters = (count: number): Scenario => ({
  name: `${count} clusters of 20 hosts`,
  repository: (root) => writeClusters(root, count),
  expected: { nodes: count * 20 },
});

const roles = (count: number): Scenario => ({
  name: `${number(count * 50)} hosts under ${count} roles`,
  repository: (root) => writeAll(root, roleFiles(count, 50)),
  expected: { unreadYamlFiles: 0 },
});

const overlays = (count: number): Scenario => ({
  name: `${number(count * 100)} kustomizations over ${count} clusters`,
  repository: (root) => writeAll(root, overlayFiles(count, 100)),
  expected: { unreadYamlFiles: 0 },
});

const withItsTenth = (large: Scenario, tenth: Scenario): Scenario[] => [
  tenth,
  { ...large, against: tenth.name, judge: atMostTimes(12, 'a tenth of it', 1500) },
];

const findings = (count: number, format: string): Scenario => ({
  name: `${number(count)} findings as ${format}`,
  repository: (root) => writeFleet(root, count, { extra: { ansible_port: 99999 } }),
  args: ['--format', format],
  expected: { nodes: count, findings: count },
});

export const SCENARIOS: readonly Scenario[] = [
  besideAnsible(20, 'yaml', 1.5),
  { ...besideAnsible(20, 'yaml', 1.5), name: '20 hosts, YAML, first run after installing', firstRun: true },
  besideAnsible(10_000, 'yaml', 15),
  besideAnsible(10_000, 'ini', 6),
  largeFleet('yaml'),
  largeFleet('ini'),
  ...withItsTenth(roles(200), roles(20)),
  ...withItsTenth(overlays(50), overlays(5)),
  {
    name: '50,000 unrelated files beside 20 hosts',
    repository(root) {
      writeFleet(root, 20);
      writeUnrelated(root, 50_000);
      commitAll(root);
    },
    expected: { nodes: 20 },
    against: fleet(20, 'yaml').name,
    judge: addsAtMost(2),
  },
  clusters(50),
  { ...clusters(500), against: clusters(50).name, judge: atMostTimes(12, '50 clusters') },
  {
    name: '`--base`, one of 500 clusters changed',
    repository(root) {
      writeClusters(root, 500);
      write(root, 'inventory/site-7/group_vars/all/all.yml', ['ansible_user: admin', 'ansible_become: true']);
    },
    args: ['--base', 'HEAD'],
    expected: { nodes: 500 * 20, changes: 1 },
    against: clusters(500).name,
    judge: atMostTimes(1.5, 'a plain run'),
  },
  ...FORMATS.flatMap((format) => [
    findings(1000, format),
    { ...findings(10_000, format), against: findings(1000, format).name, judge: atMostTimes(10, '1,000 findings') },
  ]),
];
