import { defineRule, type Reporter } from '../../../core/rule.js';
import { switchAt, textAt } from '../../../core/settings.js';
import type { Span } from '../../../core/source-file.js';
import { entryAt, isEmpty, type Value } from '../../../core/value.js';
import { isOn, settingOf, textsOf, valuesAt } from '../config/config.js';
import { patchWith, talconfigFor } from '../example.js';
import { isGenerated, type Machine } from '../machine.js';
import { machines } from '../projects.js';
import { TALOS } from '../releases.js';
import { MAIN, shapeOfKind } from '../shapes.js';
import { compareMinors } from '../../../core/version.js';
import { refused } from './wording.js';

/** A kind of document, and the settings of the old form that cannot stand beside it. */
const REPLACES: Readonly<Record<string, string>> = {
  HostnameConfig: 'machine.network.hostname machine.features.stableHostname',
  ResolverConfig: 'machine.network.nameservers machine.network.searchDomains machine.network.disableSearchDomain',
  TimeSyncConfig: 'machine.time.servers machine.time.disabled machine.time.bootTimeout',
  KubeSpanConfig: 'machine.network.kubespan',
  UnattendedInstallConfig: 'machine.install',
  KubeletConfig: 'machine.kubelet',
  KubePrismConfig: 'machine.features.kubePrism',
  KubeTalosAPIAccessConfig: 'machine.features.kubernetesTalosAPIAccess',
  KubeClusterConfig: 'cluster.clusterName cluster.controlPlane.endpoint',
  KubeNetworkConfig: 'cluster.network',
  KubeProxyConfig: 'cluster.proxy',
  KubeCoreDNSConfig: 'cluster.coreDNS',
  KubeAPIServerConfig: 'cluster.apiServer',
  KubeControllerManagerConfig: 'cluster.controllerManager',
  KubeSchedulerConfig: 'cluster.scheduler',
  DiscoveryServiceConfig: 'cluster.discovery',
};

interface Clash {
  readonly one: Value | undefined;
  readonly other: Value | undefined;
  readonly message: string;
  readonly help: string;
  readonly severity?: 'warning';
}

/** A section is reported at its key. */
function placeOf({ config }: Machine, path: string, value: Value): Span {
  const main = config.find((document) => !document.entries.has('kind'));
  return entryAt(main, ...path.split('.'))?.key ?? value;
}

function bothForms(machine: Machine): Clash[] {
  const { config } = machine;
  const encrypted = valuesAt(config, 'VolumeConfig')
    .filter((volume) => !isEmpty(entryAt(volume, 'encryption')?.value))
    .map(
      (volume) =>
        [
          'VolumeConfig',
          volume,
          `machine.systemDiskEncryption.${textAt(volume, 'name')?.value.toLowerCase() ?? MAIN}`,
        ] as const,
    );
  const replaced = Object.entries(REPLACES).flatMap(([kind, paths]) =>
    valuesAt(config, kind).flatMap((document) => paths.split(' ').map((path) => [kind, document, path] as const)),
  );
  return [...replaced, ...encrypted].flatMap(([kind, document, path]): Clash[] => {
    const old = settingOf(config, path);
    if (!old || old.kind === 'unknown' || switchAt(old) === false) return [];
    const { file, start, end } = placeOf(machine, path, old);
    const origin = isGenerated(machine, document) ? ', which is generated for this release of Talos' : '';
    const isCovered = compareMinors(shapeOfKind(kind)?.since ?? TALOS.oldest, TALOS.newest) <= 0;
    return [
      {
        one: { ...old, file, start, end },
        other: entryAt(document, 'kind')?.value,
        message: `${path} is set beside a ${kind} document${origin}`,
        help: `${refused('is already set in v1alpha1 config')} Move the setting into the document, or delete one of the two with "$patch: delete".`,
        severity: isCovered ? undefined : 'warning',
      },
    ];
  });
}

function withinOneForm({ config, role }: Machine): Clash[] {
  const ifOn = (path: string): Value | undefined => (isOn(config, path) ? settingOf(config, path) : undefined);
  const ifText = (path: string, form: RegExp): Value | undefined =>
    textsOf(config, path).some(({ value }) => form.test(value)) ? settingOf(config, path) : undefined;
  return [
    {
      one: settingOf(config, 'HostnameConfig.hostname'),
      other: ifText('HostnameConfig.auto', /^stable$/),
      message: 'HostnameConfig has a hostname while auto is stable',
      help: `${refused("'auto' and 'hostname' cannot be set at the same time")} A generated configuration has "auto: stable", so write "auto: off" beside the hostname.`,
    },
    {
      one: valuesAt(config, 'machine.install.extraKernelArgs.*')[0],
      other: ifOn('machine.install.grubUseUKICmdline'),
      message: 'install.extraKernelArgs is set while grubUseUKICmdline is true',
      help: `${refused("install.extraKernelArgs and install.grubUseUKICmdline can't be used together")} It is true in configurations generated from 1.12. Put the arguments in the image's schematic, or set it to false.`,
    },
    {
      one: role === 'worker' ? undefined : valuesAt(config, 'cluster.network.cni.urls.*')[0],
      other: ifText('cluster.network.cni.name', /^(?:flannel|none)$/),
      message: 'cni has urls, which only the name custom takes',
      help: refused('field should be empty'),
    },
    {
      one: ifOn('machine.network.kubespan.enabled'),
      other: ifText('cluster.discovery.enabled', /^false$/),
      message: 'KubeSpan is on while discovery is off',
      help: refused('.cluster.discovery should be enabled when .machine.network.kubespan is enabled'),
    },
  ];
}

function reportClash(machine: Machine, { one, other, ...words }: Clash, report: Reporter): void {
  if (!one || !other) return;
  const [at, second] = isGenerated(machine, one) ? [other, one] : [one, other];
  // A patch that was not seen may have deleted what the generator wrote.
  if (isGenerated(machine, at) || (isGenerated(machine, second) && !machine.isWhole)) return;
  report({
    at,
    ...words,
    related: isGenerated(machine, second) ? [] : [{ at: second, message: 'the other setting' }],
    identity: words.message.split(',')[0],
  });
}

export default defineRule({
  id: 'talos/conflict',
  on: machines,
  severity: 'error',
  summary: 'No two settings of a node exclude each other, as one in the old form and its document do.',
  example: {
    given: talconfigFor('worker'),
    wrong: patchWith('machine:', '  network:', '    hostname: w1'),
    right: patchWith('apiVersion: v1alpha1', 'kind: HostnameConfig', 'hostname: w1', 'auto: "off"'),
  },
  check(machine, report) {
    for (const clash of [...bothForms(machine), ...withinOneForm(machine)]) reportClash(machine, clash, report);
  },
});
