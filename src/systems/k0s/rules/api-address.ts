import { parseAddress } from '../../../cluster/addresses.js';
import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { isKnown, mapFact, UNKNOWN } from '../../../source/fact.js';
import { textAt, textsAt } from '../../../source/settings.js';
import { hostFault, splitEndpoint } from '../../components/index.js';
import { controllersOf, k0sConfigs } from '../config.js';
import { settingsWith } from '../example.js';

const REFUSES = 'k0s refuses its configuration';

export default defineRule({
  id: 'k0s/api-address',
  on: k0sConfigs,
  severity: 'error',
  summary: 'The addresses and names of the API have the form that k0s demands.',
  example: {
    wrong: settingsWith('api:', '  externalAddress: https://api.corp.example'),
    right: settingsWith('api:', '  externalAddress: api.corp.example'),
  },
  check(config, report) {
    const { spec } = config;
    const own = textAt(spec, 'api', 'address');
    if (own && !parseAddress(own.value))
      report({
        at: own,
        // Earlier releases of k0sctl overwrite it with each controller's own address.
        severity: config.cluster ? 'warning' : 'error',
        message: `api.address ${quote(own.value)} is not an IP address`,
        help: `${REFUSES} ("invalid IP address"). A name or a load balancer belongs in externalAddress.`,
      });
    else if (own && controllersOf(config).length > 1)
      report({
        at: own,
        severity: 'warning',
        message: 'api.address is one address, but there are several controllers',
        help: 'Recent releases of k0sctl give every controller this same address. Remove it, and each finds its own; a load balancer belongs in externalAddress.',
      });
    const external = mapFact(textAt(spec, 'api', 'externalAddress') ?? UNKNOWN, (text) =>
      text.includes('://') ? text : splitEndpoint(text).host,
    );
    for (const name of [external, ...textsAt(spec, 'api', 'sans')].filter(isKnown)) {
      const fault = name.value.includes('*') ? 'it has a wildcard' : hostFault(name.value);
      if (fault === undefined) continue;
      report({
        at: name,
        message: `${quote(name.value)} in ${name.name} is not a host name or IP address: ${fault}`,
        help: `${REFUSES} ("invalid IP address / DNS name"). Write the host alone.`,
      });
    }
  },
});
