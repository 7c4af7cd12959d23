// The rows of the benchmark and their targets. A row comes after the one that it is judged `against`.
import { commitAll, write, writeClusters, writeFleet, writeUnrelated } from './repositories.mjs';

const FORMATS = ['text', 'json', 'sarif', 'github', 'markdown'];
const number = (value) => value.toLocaleString('en');

/** Without `times` the row is only for information. */
function fasterThanAnsible(times) {
  const target = times && `${times} times faster`;
  return ({ seconds, ansible }) =>
    ansible === undefined
      ? { target, result: 'ansible-inventory is not on PATH' }
      : {
          target,
          result: `${(ansible / seconds).toFixed(1)} times faster than Ansible's ${ansible.toFixed(2)} s`,
          met: times && ansible / seconds >= times,
        };
}

function atMostTimes(times, what, megabytes = Infinity) {
  return (ours, other) => ({
    target: `at most ${times} times${Number.isFinite(megabytes) ? `, under ${number(megabytes)} MB` : ''}`,
    result: `${(ours.seconds / other.seconds).toFixed(2)} times ${what}`,
    met: ours.seconds / other.seconds <= times && ours.megabytes < megabytes,
  });
}

function addsAtMost(seconds) {
  return (ours, other) => ({
    target: `at most ${seconds} s more`,
    result: `${(ours.seconds - other.seconds).toFixed(2)} s more than without them`,
    met: ours.seconds - other.seconds <= seconds,
  });
}

const fleet = (size, format) => ({
  name: `${number(size)} hosts, ${format.toUpperCase()}`,
  prepare: (root) => writeFleet(root, size, { format }),
  expected: { nodes: size },
});

const besideAnsible = (size, format, times) => ({
  ...fleet(size, format),
  inventory: `inventory/prod/hosts.${format}`,
  judge: fasterThanAnsible(times),
});

const largeFleet = (format) => ({
  ...fleet(100_000, format),
  against: fleet(10_000, format).name,
  judge: atMostTimes(12, '10,000 hosts', 1500),
});

const clusters = (count) => ({
  name: `${count} clusters of 20 hosts`,
  prepare(root) {
    writeClusters(root, count);
    commitAll(root);
  },
  expected: { nodes: count * 20 },
});

const findings = (count, format) => ({
  name: `${number(count)} findings as ${format}`,
  prepare: (root) => writeFleet(root, count, { extra: { ansible_port: 99999 } }),
  args: ['--format', format],
  expected: { nodes: count, findings: count },
});

export const SCENARIOS = [
  besideAnsible(20, 'yaml', 2),
  { ...besideAnsible(20, 'yaml'), name: '20 hosts, YAML, first run after installing', firstRun: true },
  besideAnsible(10_000, 'yaml', 5),
  besideAnsible(10_000, 'ini', 4),
  largeFleet('yaml'),
  largeFleet('ini'),
  {
    name: '50,000 unrelated files beside 20 hosts',
    prepare(root) {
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
    prepare(root) {
      clusters(500).prepare(root);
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
