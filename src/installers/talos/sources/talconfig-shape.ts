import { lazy } from '../../../core/collections.js';
import { ANY, MAIN, shapeAt, shapeOfKind, type Shape } from '../shapes.js';

type Keys = Record<string, Shape>;

export const TEXT: Shape = { type: 'text' };
export const SWITCH: Shape = { type: 'boolean' };
export const section = (keys: Keys): Shape => ({ type: 'keys', keys });
export const listOfShape = (of: Shape): Shape => ({ type: 'list', of });
export const each = (shape: Shape, names: string): Keys =>
  Object.fromEntries(names.split(' ').map((name) => [name, shape]));

const TEXTS = listOfShape(TEXT);
const main = (path: string): Shape => shapeAt(MAIN, path);
const withSkip = (path: string): Shape => listOfShape(section({ ...main(path).of?.keys, skipEnvsubst: SWITCH }));

function documents(kind: string, names: string): Shape {
  const { keys = {} } = shapeOfKind(kind) ?? ANY;
  return listOfShape(section(Object.fromEntries(names.split(' ').map((name) => [name, keys[name] ?? ANY]))));
}

/** The keys of talhelper 3.1, with those that earlier releases had. */
export const talconfigShape = lazy((): Shape => {
  const schematic = section({
    ...each(ANY, 'owner overlay'),
    customization: section({
      ...each(ANY, 'meta secureboot bootloader embeddedMachineConfiguration'),
      extraKernelArgs: TEXTS,
      systemExtensions: section({ officialExtensions: TEXTS }),
    }),
  });
  const shared: Keys = {
    ...each({ type: 'map', of: TEXT }, 'nodeLabels nodeAnnotations nodeTaints'),
    ...each(TEXTS, 'nameservers extraManifests certSANs patches'),
    ...each(TEXT, 'talosImageURL filenameTmpl'),
    ...each(SWITCH, 'disableSearchDomain noSchematicValidate'),
    ...each(schematic, 'schematic imageSchematic'),
    ...each(ANY, 'configPatches inlinePatch extensions'),
    machineDisks: main('machine.disks'),
    machineFiles: withSkip('machine.files'),
    kernelModules: main('machine.kernel.modules'),
    networkInterfaces: main('machine.network.interfaces'),
    machineSpec: section({ ...each(TEXT, 'mode arch bootMethod imageSuffix'), ...each(SWITCH, 'secureboot useUKI') }),
    ingressFirewall: section({
      defaultAction: TEXT,
      rules: documents('NetworkRuleConfig', 'name portSelector ingress'),
    }),
    extensionServices: documents('ExtensionServiceConfig', 'name configFiles environment'),
    volumes: documents('VolumeConfig', 'name provisioning encryption'),
    userVolumes: documents('UserVolumeConfig', 'name volumeType provisioning filesystem encryption'),
  };
  const node = section({
    ...each(TEXT, 'hostname ipAddress installDisk'),
    ...each(SWITCH, 'controlPlane ignoreHostname overridePatches overrideExtraManifests overrideMachineCertSANs'),
    installDiskSelector: main('machine.install.diskSelector'),
    ...shared,
  });
  return section({
    ...each(TEXT, 'clusterName talosVersion kubernetesVersion endpoint domain'),
    ...each(SWITCH, 'allowSchedulingOnMasters allowSchedulingOnControlPlanes'),
    ...each(TEXTS, 'additionalMachineCertSans additionalApiServerCertSans clusterPodNets clusterSvcNets patches'),
    inlineManifests: withSkip('cluster.inlineManifests'),
    cniConfig: main('cluster.network.cni'),
    imageFactory: section(
      each(TEXT, 'registryURL schematicEndpoint protocol installerURLTmpl ISOURLTmpl ImageURLTmpl'),
    ),
    nodes: listOfShape(node),
    ...each(section(shared), 'controlPlane worker'),
  });
});
