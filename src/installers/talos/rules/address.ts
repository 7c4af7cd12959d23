import { parseAddress, parseCidr } from '../../../core/addresses.js';
import { isUnfilled } from '../../../core/classify.js';
import type { Known } from '../../../core/fact.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { kindOfDocument, textsOf, valuesAt } from '../config/config.js';
import { placesOf } from '../config/patch.js';
import { interfaceWith } from '../example.js';
import { interfacesOf, LINK_KINDS, linksOf } from '../links.js';
import { machines } from '../projects.js';
import { MAIN } from '../shapes.js';

const isAddress = (text: string): boolean => parseAddress(text.replace(/%\w+$/, '')) !== undefined;
const isPrefix = (text: string): boolean => parseCidr(text) !== undefined;

const FORMS = {
  address: { holds: isAddress, words: 'an IP address with no prefix length' },
  prefix: { holds: isPrefix, words: 'an address with a prefix length, such as 10.0.0.0/24' },
  either: { holds: (text: string) => isAddress(text) || isPrefix(text), words: 'an IP address or a range' },
  filter: {
    holds: (text: string) => [isAddress, isPrefix].some((is) => is(text.replace(/^!/, ''))),
    words: 'a range, with or without "!" before it',
  },
};
type Form = keyof typeof FORMS;

const REFUSED = 'Talos refuses the configuration.';
const OF_INTERFACE: readonly (readonly [Form, string])[] = [
  ['either', 'addresses.* cidr vlans.*.addresses.* vlans.*.cidr'],
  ['address', 'vip.ip routes.*.gateway routes.*.source'],
  ['prefix', 'routes.*.network'],
];
const ELSEWHERE: readonly (readonly [Form, paths: string, symptom: string])[] = [
  ['address', 'Layer2VIPConfig.name', REFUSED],
  ['address', 'machine.network.nameservers.*', 'Talos silently drops it, and uses the name servers that are left.'],
  [
    'filter',
    'machine.kubelet.nodeIP.validSubnets.* cluster.etcd.advertisedSubnets.* cluster.etcd.listenSubnets.*',
    REFUSED,
  ],
  [
    'prefix',
    'cluster.network.podSubnets.* cluster.network.serviceSubnets.*',
    'talosctl validate passes it, and Kubernetes then does not start.',
  ],
];

export default defineRule({
  id: 'talos/address',
  on: machines,
  severity: 'error',
  summary: 'Each address and range has the form that its setting takes.',
  supersedes: ['cluster/invalid-address'],
  example: {
    wrong: interfaceWith('dhcp: true', 'vip: { ip: 10.0.0.10/24 }'),
    right: interfaceWith('dhcp: true', 'vip: { ip: 10.0.0.10 }'),
  },
  check({ config }, report) {
    const demand = (form: Form, { at, name, value }: Known<string>, help = REFUSED): void => {
      if (FORMS[form].holds(value) || isUnfilled(value, 'address')) return;
      report({ at, message: `${name} has ${quote(value)}, which is not ${FORMS[form].words}`, help, identity: value });
    };
    const interfaces = interfacesOf(config).filter((each) => each.kind === 'map');
    for (const [form, paths] of OF_INTERFACE)
      for (const text of textsOf(interfaces, ...paths.split(' '))) demand(form, text);
    for (const [form, paths, symptom] of ELSEWHERE)
      for (const text of textsOf(config, ...paths.split(' '))) demand(form, text, symptom);
    for (const { value, shape, path } of config.filter((each) => kindOfDocument(each) !== MAIN).flatMap(placesOf)) {
      const text = textAt(value);
      if (text && (shape?.type === 'address' || shape?.type === 'prefix'))
        demand(shape.type, { ...text, name: path.at(-1) ?? '' });
    }
    for (const at of textsOf(config, ...LINK_KINDS.map((kind) => `${kind}.routes.*.destination`)))
      if (at.value === '0.0.0.0/0' || at.value === '::/0')
        report({
          at,
          message: `A route's destination cannot be ${at.value}`,
          help: 'Talos refuses the configuration ("destination must be a valid IP prefix"). A default route has a gateway and no destination.',
          identity: at.value,
        });
    const ofDocuments = new Set<unknown>(valuesAt(config, ...LINK_KINDS.map((kind) => `${kind}.addresses.*.address`)));
    for (const at of linksOf(config).flatMap(({ addresses, isVirtual }) => (isVirtual ? [] : addresses)))
      if (isAddress(at.value) && !ofDocuments.has(at.at))
        report({
          at,
          severity: 'warning',
          message: `The address ${quote(at.value)} has no prefix length`,
          help: 'Talos takes it for a network of one address, so the node reaches no neighbour and no gateway. Add the length, such as /24.',
          identity: at.value,
        });
  },
});
