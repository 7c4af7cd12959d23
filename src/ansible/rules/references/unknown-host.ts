import { lazy, memoizeByText } from '../../../core/collections.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { estates } from '../../discovery/estate.js';
import { changing, play } from '../example.js';
import { variableFolders } from '../variable-folders.js';
import { inventoriesRunBy, inventoryReads } from './inventory-reads.js';
import { hostLosses } from './lost-names.js';

const IMPLICIT = ['localhost', '127.0.0.1', '::1'];
const reading = (host: string): string => play('web', `debug: { msg: "{{ hostvars['${host}'].ansible_host }}" }`);

export default defineRule({
  id: 'ansible/unknown-host',
  on: estates,
  severity: 'warning',
  summary: 'Each host that a task, template or variable names through hostvars exists.',
  example: changing('site.yml', reading('web'), reading('web1')),
  check(estate, report) {
    const { db, playbooks, views } = estate;
    if (views.some(({ hostsKnown, rejected }) => !hostsKnown || rejected)) return;
    const hosts = lazy(() => [...new Set(views.flatMap((view) => [...view.hosts.keys()]))]);
    const nearHost = memoizeByText((name) => {
      const byShortName = hosts().filter((host) => host.startsWith(`${name}.`) || name.startsWith(`${host}.`));
      return byShortName.length === 1 ? byShortName[0] : didYouMean(name, [...hosts(), 'localhost'], 'host-or-group');
    });
    for (const { name, at, through, need, plays } of db.get(inventoryReads)) {
      if (through !== 'hostvars' || IMPLICIT.includes(name) || estate.hasHost(name)) continue;
      if (playbooks.mayAddHost(name)) continue;
      const [loss] = db.get(hostLosses, name);
      const isGroup = estate.groupNames().has(name);
      const members = isGroup ? [...new Set(views.flatMap((view) => view.hostsOf(name).map((host) => host.name)))] : [];
      const meant = loss?.renamedTo ?? (isGroup ? members.find(() => members.length === 1) : nearHost(name));
      const isRun = plays.some((each) => db.get(inventoriesRunBy, each).length > 0);
      const isKeptElsewhere =
        !loss && !isGroup && variableFolders(estate).some(({ folder }) => folder.owners().has(name));
      const hasEvidence = isGroup || meant !== undefined || (loss !== undefined && need !== 'guarded');
      if (isKeptElsewhere || !(hasEvidence || isRun)) continue;
      const fault = loss
        ? `This change removes the host ${quote(name)}, but its variables are still read here`
        : isGroup
          ? `${quote(name)} is a group, but hostvars holds only hosts`
          : `No inventory has a host ${quote(name)}`;
      report({
        at,
        severity: isRun && hasEvidence ? 'error' : 'warning',
        message: meant === undefined ? fault : `${fault}; did you mean ${quote(meant)}?`,
        help: `${need === 'guarded' ? 'Ansible silently takes the value for undefined.' : 'Ansible would fail with an undefined variable in "hostvars".'} ${isGroup ? "For a group's first host, write hostvars[groups['NAME'][0]]." : 'Use the name as the inventory spells it.'}`,
        fix:
          meant === undefined || !/^['"]/.test(at.file.text.charAt(at.start))
            ? undefined
            : replaceWithin(at, name, meant, 'unsafe'),
        identity: name,
      });
    }
  },
});
