import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { textsOf } from '../config/config.js';
import { GENERATED } from '../config/generated.js';
import { patchWith } from '../example.js';
import { machines } from '../projects.js';
import { proposal } from './wording.js';

const BOND_MODES = 'balance-rr active-backup balance-xor broadcast 802.3ad balance-tlb balance-alb';
const HASH_POLICIES = 'layer2 layer3+4 layer2+3 encap2+3 encap3+4';

/** Paths, and the values that they take. Go's enumerations ignore case. */
const CHOICES: readonly (readonly [paths: string, values: string, anyCase?: boolean])[] = [
  ['machine.type', 'controlplane worker init join', true],
  ['cluster.network.cni.name', 'flannel custom none'],
  ['machine.network.interfaces.*.bond.mode BondConfig.bondMode', BOND_MODES, true],
  ['machine.network.interfaces.*.bond.xmitHashPolicy BondConfig.xmitHashPolicy', HASH_POLICIES, true],
  ['machine.network.interfaces.*.bond.lacpRate BondConfig.lacpRate', 'slow fast', true],
  ['machine.logging.destinations.*.format', 'json_lines'],
  ['HostnameConfig.auto', 'stable off', true],
  ['NetworkDefaultActionConfig.ingress', 'accept block', true],
  ['NetworkRuleConfig.portSelector.protocol', 'tcp udp icmp icmpv6', true],
];

const FORMS: readonly (readonly [paths: string, form: RegExp, expected: string])[] = [
  ['cluster.network.dnsDomain', /^\w[\w-]{0,62}(?:\.\w[\w-]{0,62})*[._]?$/, 'a DNS name'],
  ['UserVolumeConfig.name', /^[A-Za-z\d-]{1,34}$/, 'a name of at most 34 letters, digits and hyphens'],
  ['NetworkRuleConfig.portSelector.ports.*', /^\d+(?:-\d+)?$/, 'a port, or a range such as 30000-32767'],
  ['machine.logging.destinations.*.endpoint', /^(?:tcp|udp):\/\/./, 'a tcp:// or udp:// address'],
  ['machine.features.kubernetesTalosAPIAccess.allowedRoles.*', /^os:[a-z:]+$/, 'a role of Talos, such as os:reader'],
];

export default defineRule({
  id: 'talos/invalid-value',
  on: machines,
  severity: 'error',
  summary: 'A setting that takes a choice or a set form has a value that Talos accepts.',
  example: {
    wrong: patchWith('cluster:', '  network:', '    cni:', '      name: cilium'),
    right: patchWith('cluster:', '  network:', '    cni:', '      name: none'),
  },
  check({ config, role }, report) {
    const settings = (paths: string): ReturnType<typeof textsOf> =>
      textsOf(config, ...paths.split(' ')).filter(({ value }) => value !== GENERATED);
    for (const [paths, list, anyCase] of CHOICES) {
      const choices = list.split(' ');
      if (role === 'worker' && paths.includes('cni')) continue;
      for (const { name, value, at } of settings(paths)) {
        if (choices.includes(anyCase ? value.toLowerCase() : value)) continue;
        const { hint, fix } = proposal(at, value, didYouMean(value, choices));
        const advice = paths.includes('cni') ? ' For a CNI that you install yourself, write none.' : '';
        const message = `${name} is ${quote(value)}, but must be ${listOf(choices, 'or', choices.length)}`;
        report({
          at,
          message,
          help: `Talos refuses the configuration.${hint || advice}`,
          fix,
          identity: `${name} ${value}`,
        });
      }
    }
    for (const [paths, form, expected] of FORMS)
      for (const { name, value, at } of settings(paths).filter((each) => !form.test(each.value)))
        report({
          at,
          message: `${name} has ${quote(value)}, which is not ${expected}`,
          help: 'Talos refuses the configuration.',
          identity: `${name} ${value}`,
        });
  },
});
