import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import type { Expression } from '../../../formats/jinja/index.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { changingTask } from '../shapes/example.js';
import { parsedTexts } from './texts.js';

interface Fact {
  /** Common values. There are others, so only a near miss is a mistake. */
  readonly values: string;
  /** What people write, in lower case, and what the fact is there. */
  readonly instead: Readonly<Record<string, string>>;
}

const FACTS: Readonly<Record<string, Fact>> = {
  os_family: {
    values: 'Debian RedHat Suse Archlinux Alpine Gentoo Darwin FreeBSD OpenBSD NetBSD Solaris Windows Flatcar',
    instead: {
      ubuntu: 'Debian',
      centos: 'RedHat',
      fedora: 'RedHat',
      rhel: 'RedHat',
      macosx: 'Darwin',
      arch: 'Archlinux',
    },
  },
  distribution: {
    values:
      'Debian Ubuntu RedHat CentOS Fedora Rocky AlmaLinux Amazon OracleLinux Archlinux Alpine MacOSX FreeBSD OpenBSD',
    instead: { rhel: 'RedHat', rockylinux: 'Rocky', alma: 'AlmaLinux', arch: 'Archlinux', macos: 'MacOSX' },
  },
  system: { values: 'Linux Darwin FreeBSD OpenBSD', instead: { ubuntu: 'Linux', debian: 'Linux' } },
  architecture: { values: 'x86_64 aarch64', instead: {} },
};
const TEXT_FACTS = /^distribution_(?:major_)?version$/;

/** Of `ansible_NAME`, `ansible_facts.NAME` or `ansible_facts['NAME']`. */
function factName(node: Expression): string {
  if (node.type === 'name') return /^ansible_(\w+)/.exec(node.name)?.[1] ?? '';
  const isFact = node.type === 'member' && node.of.type === 'name' && node.of.name === 'ansible_facts';
  return isFact && node.key.type === 'constant' ? String(node.key.value) : '';
}

function meantBy(name: string, written: string): string | undefined {
  const fact = Object.hasOwn(FACTS, name) ? FACTS[name] : undefined;
  const usual = Object.entries(fact?.instead ?? {}).find(([word]) => word === written.toLowerCase())?.[1];
  return (
    usual ?? didYouMean(written, fact?.values.split(' ') ?? [], written.length > 5 && !/\d|BSD/.test(written) ? 1 : 0)
  );
}

export default defineRule({
  id: 'ansible/impossible-fact',
  on: parsedTexts,
  severity: 'warning',
  summary: 'A fact is compared with a value that it can have.',
  example: changingTask(`ping:\nwhen: ansible_os_family == 'Ubuntu'`, `ping:\nwhen: ansible_os_family == 'Debian'`),
  check({ db, template: { text }, expressions, locate }, report) {
    for (const node of expressions) {
      if (node.type !== 'binary' || !/^(?:[=!<>]=|[<>]|(?:not )?in)$/.test(node.operator)) continue;
      const { left, right, operator } = node;
      const [name, subject] = [factName(left), text.slice(left.start, left.end)];
      const isList = right.type === 'list' || right.type === 'tuple';
      if (name === '' || isList !== operator.endsWith('in')) continue;
      // A task may replace the fact, as with its lower-case form.
      if (left.type === 'name' && db.get(variableCatalogue).kindsOfAssignment(left.name).has('set')) continue;
      for (const other of isList ? right.items : [right]) {
        if (other.type === 'number' && TEXT_FACTS.test(name))
          report({
            at: locate(node),
            identity: `${name} number`,
            message: `${subject} is text, but is compared with a number`,
            help: `${/[<>]/.test(operator) ? 'Ansible fails with "not supported between instances".' : 'The two are never equal.'} Add "| int" to the fact, or use the test "version".`,
          });
        if (other.type !== 'constant' || typeof other.value !== 'string') continue;
        const meant = meantBy(name, other.value);
        // Beside the right value, a wrong one does no harm.
        if (meant === undefined || text.includes(meant)) continue;
        report({
          at: locate(other),
          identity: `${name} ${other.value}`,
          message: `${subject} is never ${quote(other.value)}; there it is ${quote(meant)}`,
          help: 'The comparison silently gives the same result on every host. Case counts, and a family such as Debian covers distributions such as Ubuntu.',
          fix: replaceWithin(locate(other), other.value, meant, 'unsafe'),
        });
      }
    }
  },
});
