import { listValue, mapValue, stringValue } from '../../../core/make-value.js';
import { switchAt, textAt } from '../../../core/settings.js';
import { fromPlain, isEmpty, itemsAt, valueAt, type Value } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import { withoutEntry } from '../../../formats/patch/edit.js';
import type { Patch } from '../config/patch.js';
import { hasKubernetesDocuments, newDocument, patchFrom } from './generator-input.js';

/** A node's own key replaces its role's, whole. */
export function inherited(root: Value, node: Value, ...path: readonly [string, ...string[]]): Value | undefined {
  const own = valueAt(node, path[0]);
  const role = switchAt(node, 'controlPlane') ? 'controlPlane' : 'worker';
  const isZero = !own || own.kind === 'null' || (own.kind === 'boolean' && !own.value);
  return isZero ? valueAt(root, role, ...path) : valueAt(node, ...path);
}

function withoutSkip(list: Value | undefined): Value | undefined {
  if (list?.kind !== 'list') return list;
  return listValue(
    list,
    list.items.map((item) => (item.kind === 'map' ? withoutEntry(item, 'skipEnvsubst') : item)),
  );
}

/** What the keys of a talconfig set for one node, before any of its patches. */
export function settingsPatch(root: Value, node: Value, contract: string | undefined): Patch {
  const top = (key: string): Value | undefined => valueAt(root, key);
  const own = (...path: [string, ...string[]]): Value | undefined => inherited(root, node, ...path);
  const hasNetworkDocuments = contract !== undefined && compareMinors(contract, '1.12') >= 0;
  const isNewest = hasKubernetesDocuments(contract);
  const ranges = isNewest ? 'KubeNetworkConfig' : 'cluster.network';
  const hostname = switchAt(node, 'ignoreHostname') === false ? valueAt(node, 'hostname') : undefined;
  const isControlPlane = switchAt(node, 'controlPlane');
  const patch = patchFrom(node, [
    ['machine.install.disk', valueAt(node, 'installDisk')],
    ['machine.install.diskSelector', valueAt(node, 'installDiskSelector')],
    ['machine.network.interfaces', own('networkInterfaces')],
    ['machine.nodeLabels', own('nodeLabels')],
    ['machine.nodeAnnotations', own('nodeAnnotations')],
    ['machine.nodeTaints', own('nodeTaints')],
    ['machine.disks', own('machineDisks')],
    ['machine.files', withoutSkip(own('machineFiles'))],
    ['machine.kernel.modules', own('kernelModules')],
    ['machine.certSANs', top('additionalMachineCertSans')],
    [hasNetworkDocuments ? 'HostnameConfig.hostname' : 'machine.network.hostname', hostname],
    ['HostnameConfig.auto', hasNetworkDocuments && hostname ? stringValue(hostname, 'off') : undefined],
    hasNetworkDocuments
      ? ['ResolverConfig.nameservers', asResolvers(own('nameservers'))]
      : ['machine.network.nameservers', own('nameservers')],
    ['NetworkDefaultActionConfig.ingress', own('ingressFirewall', 'defaultAction')],
    [isNewest ? 'KubeClusterConfig.endpoint' : 'cluster.controlPlane.endpoint', top('endpoint')],
    [isNewest ? 'KubeClusterConfig.clusterName' : 'cluster.clusterName', top('clusterName')],
    [`${ranges}.dnsDomain`, top('domain')],
    [`${ranges}.podSubnets`, top('clusterPodNets')],
    [`${ranges}.serviceSubnets`, top('clusterSvcNets')],
    ['cluster.network.cni', isNewest ? undefined : top('cniConfig')],
    ['KubeFlannelCNIConfig.$patch', isNewest ? withoutFlannel(top('cniConfig')) : undefined],
    ['cluster.inlineManifests', withoutSkip(top('inlineManifests'))],
    [
      isNewest ? 'KubeAPIServerConfig.certExtraSANs' : 'cluster.apiServer.certSANs',
      isControlPlane ? top('additionalApiServerCertSans') : undefined,
    ],
    [
      'cluster.allowSchedulingOnControlPlanes',
      ['allowSchedulingOnControlPlanes', 'allowSchedulingOnMasters']
        .map(top)
        .find((value) => switchAt(value) !== false),
    ],
  ]);
  const listed = (kind: string, ...path: [string, ...string[]]): Value[] =>
    itemsAt(own(...path)).map((item) => newDocument(kind, item, item));
  const documents = [
    ...listed('NetworkRuleConfig', 'ingressFirewall', 'rules'),
    ...listed('ExtensionServiceConfig', 'extensionServices'),
    ...listed('VolumeConfig', 'volumes'),
    ...listed('UserVolumeConfig', 'userVolumes'),
  ];
  return { ...patch, roots: [...patch.roots, ...documents] };
}

function asResolvers(list: Value | undefined): Value | undefined {
  if (list?.kind !== 'list') return list;
  return listValue(
    list,
    list.items.map((item) => mapValue(item, [[stringValue(item, 'address'), item]])),
  );
}

function withoutFlannel(cni: Value | undefined): Value | undefined {
  return cni && !isEmpty(cni) && textAt(cni, 'name')?.value !== 'flannel' ? fromPlain('delete', cni) : undefined;
}
