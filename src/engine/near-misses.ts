import { isRoleContent, isVariablesPath } from '../ansible/discovery/layout.js';
import { startsAsList } from '../ansible/playbooks/files.js';
import { SourceFile } from '../core/source-file.js';
import { manifestsIn } from '../kubernetes/index.js';
import { hasLikelyName, isCandidate } from '../repo/candidates.js';
import { listedFiles } from '../repo/listing.js';
import { reasonToLeave } from '../repo/scope.js';
import { defineQuery } from '../workspace/query.js';

export const NOT_RECOGNISED = 'it is not recognised as an inventory or as the file of a known installer';

const DATA_NAME = /(?:\.(?:ya?ml|json|ini|toml|tfvars)|(?:^|\/)[^./]+)$/i;
/** Many tools have a file of this name. */
const ANY_CLUSTER = /(?:^|\/)cluster\.(?:ya?ml|json)$/;
const MANIFEST_NAME = /\.ya?ml(\.j2)?$/i;

const INSTALLER_API = /^ ?a\w{7,10}\W{1,9}(?:kubeadm\.k8s|k0s(?:ctl)?\.k0sproject|kubean|metallb)\.io\/v/im;
const INSTALLER_KIND = /^ ?kind\W{0,9}(?:(?:Cluster|Init|Join)Configuration|IPAddressPool|L2Advertisement)\b/im;
const CONFIG_MAP = /^ ?kind\W{0,9}ConfigMap\b/im;
const SERVICE = /^ ?kind\W{0,9}Service\b/im;
const WORKLOAD = /^ ?kind\W{0,9}(?:Pod|DaemonSet)\b/im;

/** The words by which a common object is told from its neighbours. */
const KEYS = [
  'apiVersion',
  'kind',
  'spec',
  'containers',
  'type',
  'annotations',
  'loadBalancerIP',
  'metallb.io/address-pool',
];
const VALUES = ['v1', 'ConfigMap', 'Service', 'LoadBalancer', 'Pod', 'DaemonSet'];
const KEY_LINE = new RegExp(`^ {0,6}(${KEYS.join('|')})(?=[:\\s]|$)(:(?!\\S))? *(\\w*)`, 'gim');

function hasMistypedWord(text: string): boolean {
  return [...text.matchAll(KEY_LINE)].some(
    ([, key = '', colon, value = '']) =>
      !KEYS.includes(key) ||
      !colon ||
      VALUES.some((word) => word !== value && word.toLowerCase() === value.toLowerCase()),
  );
}

/** Most such objects are none of our business, so only a damaged one is worth a line in the report. */
function isDamagedObject(file: SourceFile): boolean {
  const { text, path } = file;
  const isCommon =
    CONFIG_MAP.test(text) ||
    (SERVICE.test(text) && /loadBalancerIP|\/address-pool/i.test(text)) ||
    (WORKLOAD.test(text) && text.includes('/kube-vip'));
  if (!isCommon || !MANIFEST_NAME.test(path)) return false;
  if (hasMistypedWord(text)) return true;
  if (path.endsWith('.j2')) return /^ (?:apiVersion|kind):/m.test(text);
  const { manifests, problems } = manifestsIn(file);
  return manifests.length === 0 || problems.length > 0;
}

/** A playbook is checked for the variables that it hands to the installer. */
function setsInstallerVariables(text: string): boolean {
  return /^ ?- +[\w.]{0,20}import_playbook\b.{0,200}kubespray.{0,200}\r?\n(?:.{0,200}\r?\n){0,3}? +vars\b/im.test(text);
}

/** Each row holds the signs that one kind of file keeps, whichever line has a typo. */
const SIGNS: readonly (readonly RegExp[])[] = [
  [INSTALLER_API],
  [INSTALLER_KIND, /^ ?apiVersion\b(?!: [a-z\d.-]+\.[a-z]+\/v)/im],
  [/^ {0,4}- \{? ?address\b/im, /\bcontrolplane\b/i, /\betcd\b/i],
  [/\bansible_(?:ssh_)?host\b/i, /^ ?(?:\[[\w:-]+\]?|all:?)\s*$|^ {1,4}(?:hosts|children):?\s*$/im],
  [/^ ?(?:tls-san|cluster-init|write-kubeconfig-mode|flannel-backend|node-taint)\b/im],
];

/** Whether the file is like one that a system would take, were it not for a typo. It is far laxer than recognition. */
export function isNearMiss(file: SourceFile): boolean {
  const { text, path } = file;
  if (isVariablesPath(path) || text.startsWith('#!')) return false;
  if (isDamagedObject(file) || (MANIFEST_NAME.test(path) && setsInstallerVariables(text))) return true;
  if (!DATA_NAME.test(path) || isRoleContent(path) || !/^\s*[^\s#]/m.test(text.slice(0, 10_000))) return false;
  const isNamed =
    hasLikelyName(path) && !/^apiVersion: /m.test(text) && (!ANY_CLUSTER.test(path) || /\baddress\b.*\d/i.test(text));
  return (isNamed || SIGNS.some((signs) => signs.every((sign) => sign.test(text)))) && !startsAsList(file);
}

/** Why each file was skipped. Near misses that no system has listed are added, so that no typo makes a file vanish. */
export const skippedFiles = defineQuery('skipped files', (db): ReadonlyMap<string, string> => {
  const { validated, skipped } = db.get(listedFiles);
  const missed = db.files.filter((path) => {
    if (validated.has(path) || skipped.has(path) || !isCandidate(path)) return false;
    const file = DATA_NAME.test(path) || MANIFEST_NAME.test(path) ? db.sniff(path) : undefined;
    return file instanceof SourceFile && file.path === path && isNearMiss(file);
  });
  return new Map([...skipped, ...missed.map((path) => [path, reasonToLeave(db, path) ?? NOT_RECOGNISED] as const)]);
});
