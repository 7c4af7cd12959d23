import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { estates } from '../../discovery/estate.js';
import { changingTask } from '../shapes/example.js';
import { steps } from '../shapes/steps.js';

export default defineRule({
  id: 'ansible/delegated-to-group',
  on: steps,
  severity: 'warning',
  summary: 'A task is delegated to a host, not to a group.',
  example: changingTask('ping:\ndelegate_to: web', `ping:\ndelegate_to: "{{ groups['web'][0] }}"`),
  check({ db, node }, report) {
    const at = stringAt(node, 'delegate_to');
    if (!at || at.value === 'localhost') return;
    const name = at.value;
    const all = db.get(estates);
    const views = all.flatMap((estate) => estate.views);
    const members = views.flatMap((view) => view.hostsOf(name));
    if (members.length === 0 || views.some(({ hostsKnown }) => !hostsKnown)) return;
    if (all.some((estate) => estate.hasHost(name) || estate.playbooks.mayAddHost(name))) return;
    // A group that is named after its machine has a name that DNS may know too.
    if (name.includes('.') || members.some((host) => host.name.startsWith(`${name}.`))) return;
    report({
      at,
      message: `${quote(name)} is a group, but delegate_to takes a host`,
      help: `Ansible tries to connect to a machine of that name. For the group's first host, write "{{ groups['${name}'][0] }}".`,
      identity: name,
    });
  },
});
