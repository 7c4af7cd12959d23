import { blame } from '../../../cluster/describe.js';
import { LAST_PORT } from '../../../core/addresses.js';
import { defaulted, isKnown, mapFact, type Fact } from '../../../core/fact.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { settingAt } from '../../../core/settings.js';
import { isInWindow, type Window } from '../../../core/version.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const WITHOUT_HOST_PORTS: Window = { until: '1.21' };

export default defineRule({
  id: 'rke/ingress-port',
  on: rkeConfigs,
  severity: 'error',
  summary: "The ingress controller's two ports are valid and differ.",
  example: {
    wrong: clusterWith('ingress:\n  network_mode: hostPort\n  http_port: 8443\n  https_port: 8443'),
    right: clusterWith('ingress:\n  network_mode: hostPort\n  http_port: 8080\n  https_port: 8443'),
  },
  check({ root, kubernetes, release }, report) {
    const refuse = reporterIn(release, report);
    const mode = settingAt(
      root,
      ['ingress', 'network_mode'],
      kubernetes && isInWindow(kubernetes, WITHOUT_HOST_PORTS) ? 'hostNetwork' : 'hostPort',
    );
    if (!mode.known || mode.value !== 'hostPort') return;
    const severity = mode.isDefault && !kubernetes ? 'warning' : 'error';
    const [http, https] = (
      [
        ['http_port', 80],
        ['https_port', 443],
      ] as const
    ).map(([name, usual]): Fact<number> => {
      const port = mapFact(settingAt(root, ['ingress', name], String(usual)), (text) =>
        /^-?\d+$/.test(text) ? Number(text) : undefined,
      );
      return port.known && port.value === 0 ? defaulted(name, usual, port.at) : port;
    });
    for (const port of [http, https].filter(isKnown).filter(({ value }) => value < 0 || value > LAST_PORT))
      refuse({
        at: port,
        severity,
        message: `${port.name} ${port.value} is not a port number`,
        help: 'RKE stops with "port is invalid. Needs to be within 0 to 65535".',
      });
    if (!http?.known || !https?.known || http.value !== https.value) return;
    refuse({
      at: blame(https, http)[0],
      severity,
      message: `http_port and https_port are both ${http.value}`,
      help: 'RKE stops with "http and https ports need to be different". By default they are 80 and 443.',
    });
  },
});
