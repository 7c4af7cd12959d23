import { allowedBy } from '../../../../ansible/release/specifiers.js';
import { ancestorsOf, childOf } from '../../../../core/paths.js';
import { defineRule } from '../../../../core/rule.js';
import { compareVersions } from '../../../../core/version.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { matchesIn } from '../../../../repo/files.js';
import type { Build } from '../../release/tables.js';
import { kubesprayCopies } from '../../vendored.js';
import { HOSTS, inventoryOf, pinned } from '../example.js';

const PIN = /^ansible(?:[-_]core)? ?(?:== ?\d+\.[\d.*]+|~= ?\d+\.\d+\.\d+)/dgm;
const BOUNDS = ['minimal_ansible_version', 'maximal_ansible_version'];

function boundsOf(build: Build | undefined): string[] {
  return BOUNDS.flatMap((name) => {
    const bound = build?.defaultOf(name);
    return typeof bound === 'string' ? bound : [];
  });
}

export default defineRule({
  id: 'kubespray/ansible-version',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'The Ansible that requirements.txt pins is one that the release of Kubespray runs on.',
  example: {
    given: { [HOSTS]: inventoryOf() },
    wrong: { ...pinned('2.29.0'), 'requirements.txt': 'ansible==9.13.0\n' },
    right: { ...pinned('2.29.0'), 'requirements.txt': 'ansible==10.7.0\n' },
  },
  check({ release, written, surroundings }, report) {
    const { db } = surroundings;
    // They are variables of the play, which -e replaces.
    if (BOUNDS.some((name) => surroundings.supplies(name))) return;
    const { source, newer } = release.facts;
    // An image brings its own Ansible, and a copy its own requirements.
    if (newer || (source !== 'collection' && source !== 'submodule' && source !== 'stated')) return;
    const folders = ancestorsOf(written.path).filter((folder) => !db.get(kubesprayCopies).includes(folder));
    const [file] = folders.flatMap((folder) => db.read(childOf(folder, 'requirements.txt')) ?? []);
    const pins = file ? matchesIn(file, PIN) : [];
    const pin = pins.find(({ text }) => text.includes('core')) ?? pins[0];
    if (!pin) return;
    const { since = '', until = '' } = allowedBy(pin.text, !pin.text.includes('core'));
    const severity = release.severityOf((build) => {
      const [least, limit] = boundsOf(build);
      return limit !== undefined && (compareVersions(until, least ?? '') <= 0 || compareVersions(since, limit) >= 0);
    });
    if (!severity) return;
    const [least = '', limit = ''] = boundsOf(release.builds[0]);
    report({
      at: pin,
      // Only a collection is certain to run in the repository's own environment.
      severity: source === 'collection' ? severity : 'warning',
      message: `${pin.text} does not suit ${release.name}, which needs ansible-core from ${least} and below ${limit}`,
      help: `Every playbook stops at its first task with "Ansible must be between ${least} and ${limit} exclusive". Pin the version from Kubespray's own requirements.txt.`,
      identity: pin.text,
    });
  },
});
