import { parseAddress, sameRange } from '../../../core/addresses.js';
import { isUnfilled } from '../../../core/classify.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { splitEndpoint } from '../../../kubernetes/components/index.js';
import { textsOf } from '../config/config.js';
import { GENERATED } from '../config/generated.js';
import { edited, talconfigWith } from '../example.js';
import { endpointOf } from '../network.js';
import { ownAddresses, virtualAddresses } from '../links.js';
import type { Machine } from '../machine.js';
import { projects } from '../projects.js';
import { refused } from './wording.js';

function checkForm({ config }: Machine, report: Reporter): void {
  for (const at of textsOf(config, 'cluster.controlPlane.endpoint', 'KubeClusterConfig.endpoint')) {
    const { value } = at;
    if (value === GENERATED || (isUnfilled(value, 'name') && !value.includes('['))) continue;
    const [, scheme, host = ''] = /^(\w+):\/\/([^/]*)/.exec(value) ?? [];
    const say = (fault: string, help: string, severity?: 'warning'): void => {
      report({ at, severity, message: `The endpoint ${quote(value)} ${fault}`, help, identity: fault });
    };
    if (scheme === undefined)
      say('has no scheme', `${refused('invalid controlplane endpoint')} Write it as https://HOST:6443.`);
    else if (value.endsWith(`/${textOf(at.at)}`))
      say(
        'is what a patch without a scheme makes',
        'Talos silently keeps the old host, and takes the name for a path. Write it as https://HOST:6443.',
      );
    else if (scheme !== 'https')
      say(
        'is not https',
        'The Kubernetes API speaks only TLS, so no node joins. Write it as https://HOST:6443.',
        'warning',
      );
    // A name may lead to a proxy on port 443.
    else if (parseAddress(host))
      say('has no port', 'The nodes will try port 443, and the Kubernetes API listens on 6443.', 'warning');
  }
}

function checkTarget(all: readonly Machine[], report: Reporter): void {
  const endpoint = all[0] && endpointOf(all[0]);
  const address = endpoint?.known ? parseAddress(splitEndpoint(endpoint.value).host) : undefined;
  if (!endpoint?.known || !address || !all.every(({ isWhole }) => isWhole)) return;
  const isIt = (text: string | undefined): boolean => {
    const other = parseAddress(text ?? '');
    return other !== undefined && sameRange(other, address);
  };
  const holders = all.filter(
    ({ config, connection }) => isIt(connection?.value) || ownAddresses(config).some(({ value }) => isIt(value.text)),
  );
  const floating = all.flatMap(({ config }) => virtualAddresses(config));
  if (holders.some(({ role }) => role === 'controlplane') || floating.some(({ value }) => isIt(value))) return;
  // Without a virtual IP, an address of no node is a load balancer's.
  const [worker, vip] = [holders[0], floating.find(({ value }) => parseAddress(value)?.family === address.family)];
  if (!worker && !vip) return;
  report({
    at: endpoint,
    severity: 'warning',
    message: `The endpoint's address ${address.text} is ${worker ? "a worker's" : "neither the virtual IP nor a control plane's"}`,
    help: 'Unless a load balancer answers there, no node joins and kubectl times out.',
    related: worker ? [{ at: worker.at, message: 'the worker' }] : vip && [{ at: vip, message: 'the virtual IP' }],
    identity: 'target',
  });
}

export default defineRule({
  id: 'talos/endpoint',
  on: projects,
  severity: 'error',
  summary: 'The endpoint is an https URL that leads to the control plane.',
  example: { wrong: edited(talconfigWith(), 'https://', ''), right: talconfigWith() },
  check({ machines, listsEveryNode }, report) {
    for (const machine of machines) checkForm(machine, report);
    if (listsEveryNode) checkTarget(machines, report);
  },
});
