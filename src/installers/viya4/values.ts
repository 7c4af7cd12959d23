import { parseAddress, parseCidr } from '../../core/addresses.js';
import { isDnsName } from '../../core/names.js';
import type { Severity } from '../../core/finding.js';
import { didYouMean } from '../../core/suggest.js';
import { isFullVersion } from '../../core/version.js';
import { listOf, quote } from '../../core/wording.js';
import type { Setting, Settings } from './settings.js';

export interface Objection {
  /** Completes "NAME is VALUE, but ...". */
  readonly but: string;
  readonly help: string;
  readonly severity?: Severity;
  readonly meant?: string;
  readonly onlyReading?: boolean;
}

type Check = (text: string, settings: Settings) => Objection | undefined;

/** The value is used as the name of a role's folder. A copy of the project may have more of them. */
function role(folder: (name: string) => string, names: readonly string[]): Check {
  return (text, { upstream }) => {
    if (names.includes(text) || (/^[\w.-]+$/.test(text) && upstream?.has(`roles/${folder(text)}`))) return undefined;
    return {
      but: `must be ${listOf(names.map(quote), 'or')}`,
      help: `It names a role, so the playbook stops with "the role '${folder(text.slice(0, 40))}' was not found".`,
      meant: didYouMean(text, names),
      onlyReading: didYouMean(text, names, 0) !== undefined,
    };
  };
}

const runtime: Check = (text, settings) => {
  if (text !== 'docker' && text !== 'cri-o')
    return role((name) => `kubernetes/cri/${name}`, ['containerd'])(text, settings);
  return {
    severity: 'warning',
    but: "the kubeadm configuration names containerd's socket",
    help: 'The runtime is installed, but kubeadm looks for containerd and may stop with "container runtime is not running". Use "containerd".',
  };
};

function withoutV(text: string): Pick<Objection, 'meant' | 'onlyReading'> {
  return isFullVersion(text.toLowerCase(), 'v') ? { meant: text.slice(1), onlyReading: true } : {};
}

const kubernetesVersion: Check = (text) =>
  isFullVersion(text, '', /^([-+][\w.+-]+)?$/)
    ? undefined
    : {
        but: 'must be three numbers with no "v", such as "1.32.7"',
        help: 'The playbook stops with "Version comparison failed: invalid semantic version", or apt finds no such version of kubeadm.',
        ...withoutV(text),
      };

function unprefixedVersion(symptom: string): Check {
  return (text) =>
    text === '' || /^v/i.test(text)
      ? {
          but: 'must be a version without "v"',
          help: `The playbook puts a "v" before it, so ${symptom}.`,
          ...withoutV(text),
        }
      : undefined;
}

const virtualAddress: Check = (text) => {
  if (parseAddress(text)) return undefined;
  const host = text.trim().replace(/[/:]\d+$/, '');
  return {
    but: 'must be one IP address',
    help: "It becomes kube-vip's address and a name in the API server's certificate, so kubeadm init fails. Give a free address of the control plane's subnet.",
    meant: parseAddress(host) && host,
  };
};

const endpointName: Check = (text, { format }) => {
  // Terraform builds a name from cluster_domain in place of an empty one.
  if (isDnsName(text) || parseAddress(text) || (text === '' && format === 'terraform')) return undefined;
  const host = text
    .trim()
    .toLowerCase()
    .replace(/^\w+:\/\/|(:\d+)?\/?$/g, '');
  return {
    but: 'must be a DNS name in lower case or an IP address, with no scheme and no port',
    help: 'With ":6443" appended it becomes the controlPlaneEndpoint, and kubeadm stops with "must be a valid IP address or a valid RFC-1123 DNS subdomain".',
    meant: isDnsName(host) ? host : undefined,
    onlyReading: host === text.toLowerCase(),
  };
};

function subnet(shortest: number, longest: number, symptom: string): Check {
  return (text) => {
    const ranges = text.split(',').map(parseCidr);
    if (ranges.includes(undefined))
      return {
        but: 'must be a CIDR range',
        help: 'kubeadm stops with "couldn\'t parse subnet". Write a network address and a prefix length, such as 10.42.0.0/16.',
      };
    return ranges.some((range) => range?.family === 4 && (range.prefix < shortest || range.prefix > longest))
      ? {
          but: `its prefix length must be from /${shortest} to /${longest}`,
          help: `kubeadm init stops, because ${symptom}.`,
        }
      : undefined;
  };
}

const CHECKS: ReadonlyMap<Setting, Check> = new Map<Setting, Check>([
  ['loadBalancer', role((name) => `kubernetes/loadbalancer/${name}`, ['kube_vip', 'metallb'])],
  ['plugin', role((name) => `kubernetes/cni/${name}`, ['calico'])],
  ['deploymentType', role((name) => `systems/${name}/init`, ['bare_metal', 'vsphere'])],
  ['runtime', runtime],
  ['version', kubernetesVersion],
  ['pluginVersion', unprefixedVersion('the download of Calico\'s manifests fails with "404 Not Found"')],
  ['vipVersion', unprefixedVersion('pulling the kube-vip image fails with "not found"')],
  ['vip', virtualAddress],
  ['vipName', endpointName],
  ['pods', subnet(8, 24, 'each node gets a /24 of the pod subnet, which may hold at most 65,536 of them')],
  ['services', subnet(12, 28, 'the service subnet is "too large" or too small for the DNS address')],
]);

export const CHECKED_SETTINGS: readonly Setting[] = [...CHECKS.keys()];

/** Why the project cannot use this value for a setting, if it cannot. */
export function objectionTo(setting: Setting, text: string, settings: Settings): Objection | undefined {
  return CHECKS.get(setting)?.(text, settings);
}
