import { parseAddress } from '../../../core/addresses.js';
import { isKnown, mapFact, UNKNOWN } from '../../../core/fact.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { textAt, textsAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { hostFault, splitEndpoint } from '../../../kubernetes/components/index.js';
import { controllersOf } from '../config.js';
import { settingsWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const REFUSES = 'k0s refuses its configuration';

const WITHOUT_ANY_ADDRESS = { since: '1.31' };
const WITHOUT_EXTERNAL_PORT = [
  { until: '1.31.13' },
  { since: '1.32', until: '1.32.10' },
  { since: '1.33', until: '1.33.6' },
];

export default defineRule({
  id: 'k0s/api-address',
  on: k0sConfigs,
  severity: 'error',
  summary: 'The addresses and names of the API have the form that k0s requires.',
  example: {
    wrong: settingsWith('api:', '  externalAddress: https://api.corp.example'),
    right: settingsWith('api:', '  externalAddress: api.corp.example'),
  },
  check(config, report) {
    const refuse = reporterIn(config.release, report);
    const { spec } = config;
    const own = textAt(spec, 'api', 'address');
    if (own && !parseAddress(own.value))
      refuse({
        at: own,
        // Earlier releases of k0sctl overwrite it with each controller's own address.
        severity: config.cluster ? 'warning' : 'error',
        message: `api.address ${quote(own.value)} is not an IP address`,
        help: `${REFUSES} ("invalid IP address"). A name or a load balancer belongs in externalAddress.`,
      });
    else if (own && controllersOf(config).length > 1)
      refuse({
        at: own,
        severity: 'warning',
        message: 'api.address is one address, but there are several controllers',
        help: 'Recent releases of k0sctl give every controller this same address. Remove it, and each finds its own; a load balancer belongs in externalAddress.',
      });
    const endpoint = textAt(spec, 'api', 'externalAddress');
    for (const any of [own, endpoint].filter(isKnown).filter(({ value }) => parseAddress(value)?.first === 0n))
      reporterIn(
        config.release,
        report,
        WITHOUT_ANY_ADDRESS,
      )({
        at: any,
        severity: any === own && config.cluster ? 'warning' : 'error',
        message: `api.${any.name} is ${any.value}, which is no machine's address`,
        help: `${REFUSES} ("invalid INADDR_ANY"). Other nodes are told to connect to it. Remove it; k0s listens on every address by default.`,
        identity: `any ${any.name}`,
      });
    if (endpoint && /^\d+$/.test(splitEndpoint(endpoint.value).port ?? ''))
      reporterIn(
        config.release,
        report,
        ...WITHOUT_EXTERNAL_PORT,
      )({
        at: endpoint,
        message: `externalAddress ${quote(endpoint.value)} has a port, which this release of k0s does not take`,
        help: `${REFUSES} ("invalid IP address / DNS name"). Write the host alone, and put the port in api.port.`,
        identity: 'port',
      });
    const external = mapFact(endpoint ?? UNKNOWN, (text) => (text.includes('://') ? text : splitEndpoint(text).host));
    for (const name of [external, ...textsAt(spec, 'api', 'sans')].filter(isKnown)) {
      const fault = name.value.includes('*') ? 'it has a wildcard' : hostFault(name.value);
      if (fault === undefined) continue;
      refuse({
        at: name,
        message: `${quote(name.value)} in ${name.name} is not a host name or IP address: ${fault}`,
        help: `${REFUSES} ("invalid IP address / DNS name"). Write the host alone.`,
      });
    }
  },
});
