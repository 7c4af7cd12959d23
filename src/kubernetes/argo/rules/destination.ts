import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { isStandIn } from '../../shapes/formats.js';
import { applicationWith } from '../examples.js';
import { argoDeliveries } from '../tree.js';

const OWN_CLUSTER = 'https://kubernetes.default.svc';

/** For each field of `destination`, the values that cannot be meant for it. */
const FAULTS = [
  {
    field: 'server',
    form: /^(?!kubernetes\.)[\w-]+[./][\w./-]*:\d+$/,
    fault: 'has no scheme',
    remedy: 'Start it with "https://".',
  },
  { field: 'server', form: /^[a-z][\w-]*$/, fault: 'is a name, not an address', remedy: 'Put it under "name".' },
  {
    field: 'name',
    form: /^https?:\/\/kubernetes\.default/,
    fault: 'is an address, not a name',
    remedy: 'Put it under "server".',
  },
  {
    field: 'server',
    form: /^(?:http:\/\/)?kubernetes\.default\.svc$/,
    fault: 'lacks "https://"',
    remedy: `Write "${OWN_CLUSTER}".`,
  },
];

const sentTo = (field: string): ExampleFiles => ({
  'shop.yaml': applicationWith(
    'shop',
    'source: { repoURL: "https://charts.example.com", chart: shop, targetRevision: 1.4.0 }',
  ).replace('name: in-cluster', `${field}: in-cluster`),
});

export default defineRule({
  id: 'argo/destination',
  on: argoDeliveries,
  severity: 'warning',
  summary: "A destination has a cluster's address under `server`, or its name under `name`.",
  example: { wrong: sentTo('server'), right: sentTo('name') },
  check({ owner }, report) {
    for (const { field, form, fault, remedy } of FAULTS) {
      const at = stringAt(owner.root, 'spec', 'destination', field);
      if (!at || !form.test(at.value) || isStandIn(at.value)) continue;
      report({
        at,
        message: `The destination's "${field}" ${fault}`,
        help: `Argo CD finds no such cluster, and does not sync the Application. ${remedy}`,
        identity: `${owner.name ?? ''} ${field}`,
      });
    }
  },
});
