import { groupBy } from '../../../core/collections.js';
import { reporterIn } from '../../../core/release.js';
import type { Reporter } from '../../../core/rule.js';
import { switchAt, textAt } from '../../../core/settings.js';
import { repeatedKeysIn } from '../../../core/value.js';
import type { Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { k0sConfigs } from '../files.js';
import type { Violation } from '../../../formats/schema/index.js';
import { schemaRules, type Explanation } from '../../../formats/schema/rules.js';
import { hostWith, settingsWith } from '../example.js';
import type { K0sConfig } from '../config.js';

const K0S_REFUSES = 'k0s refuses a key that it does not know ("unknown field").';
const OF_K0S = /^(api|network|storage|extensions|telemetry|images|workerProfiles|controllerManager|scheduler)$/;
/** The settings whose choices only some releases check. */
const CHECKED_IN = new Map<string, Window>([['spec.network.calico.mode', { since: '1.31' }]]);
/** The choices in the schema that earlier releases refuse. */
const LATER_CHOICES = [
  { path: ['network', 'kubeProxy', 'mode'], choice: 'nftables', since: '1.31' },
  { path: ['network', 'nodeLocalLoadBalancing', 'type'], choice: 'Traefik', since: '1.36' },
];
const CHART =
  'extensions:\n  helm:\n    charts:\n      - name: web\n        chartname: corp/web\n        namespace: web'.split(
    '\n',
  );

type ToolViolation = Violation & { readonly tool: string };

function explainKey({ tool, path, suggestion, belongsUnder }: ToolViolation): Explanation | undefined {
  // A key that is like none we know may be a newer release's.
  const isTypo = suggestion !== undefined || belongsUnder !== undefined;
  if (tool === 'k0s' && path.at(-1) === 'hosts' && path.at(-2) === 'spec')
    return { symptom: K0S_REFUSES, help: "Hosts belong in k0sctl's own document, of kind Cluster." };
  if (tool === 'k0s') return isTypo ? { symptom: K0S_REFUSES, severity: 'warning' } : undefined;
  const symptom = 'k0sctl refuses a key that it does not know ("field not found in type").';
  if (OF_K0S.test(path.at(-1) ?? ''))
    return { symptom, help: 'The settings of k0s belong under spec.k0s.config.spec.' };
  return { symptom, severity: isTypo ? 'error' : 'warning' };
}

const isRead = (path: readonly string[], { spec }: K0sConfig): boolean =>
  !path.includes('kubeProxy') || switchAt(spec, 'network', 'kubeProxy', 'disabled') === false;

const refusalOf = ({ cluster }: K0sConfig): string =>
  cluster ? 'k0sctl stops with "spec.k0s.config fails validation".' : 'k0s refuses to start ("invalid node config").';

function explainValue({ tool, path }: ToolViolation, config: K0sConfig): Explanation | undefined {
  if (tool === 'k0sctl') return { symptom: 'k0sctl refuses the file before it connects to a host.' };
  if (!isRead(path, config)) return undefined;
  const advice = path.at(-1) === 'provider' ? ' For any other plugin, write "custom" and install it yourself.' : '';
  return { symptom: refusalOf(config) + advice, release: config.release, rejecting: CHECKED_IN.get(path.join('.')) };
}

function reportLaterChoices(config: K0sConfig, report: Reporter): void {
  for (const { path, choice, since } of LATER_CHOICES) {
    const at = textAt(config.spec, ...path);
    if (at?.value !== choice || !isRead(path, config)) continue;
    reporterIn(config.release, report, { until: since })({
      at,
      message: `${path.join('.')} can be ${quote(choice)} only from k0s ${since}`,
      help: `${refusalOf(config)} Choose another value, or raise the version.`,
      identity: choice,
    });
  }
}

export default schemaRules({
  area: 'k0s',
  tool: 'k0sctl or k0s',
  on: k0sConfigs,
  violationsOf: ({ clusterViolations, settingViolations }) => [
    ...clusterViolations.map((violation) => ({ ...violation, tool: 'k0sctl' })),
    ...settingViolations.map((violation) => ({ ...violation, tool: 'k0s' })),
  ],
  rules: {
    'unknown-key': {
      severity: 'error',
      example: { wrong: hostWith('noTaint: true'), right: hostWith('noTaints: true') },
      explain: explainKey,
    },
    'wrong-type': {
      example: {
        wrong: settingsWith(...CHART, '        values:', '          replicas: 2'),
        right: settingsWith(...CHART, '        values: |', '          replicas: 2'),
      },
      explain: ({ tool, path }) => ({
        symptom: `${tool} refuses the file ("cannot unmarshal").`,
        ...(path.at(-1) === 'values' &&
          path.includes('charts') && { help: 'Write "values: |", so that what follows is text.' }),
      }),
    },
    'invalid-value': {
      example: {
        wrong: settingsWith('network:', '  provider: cilium'),
        right: settingsWith('network:', '  provider: custom'),
      },
      explain: explainValue,
      also: reportLaterChoices,
    },
  },
  duplicateKey: {
    severity: 'error',
    example: { wrong: hostWith('noTaints: true', 'noTaints: false'), right: hostWith('noTaints: true') },
    repeatsOf: ({ documents, cluster }) =>
      documents.flatMap((document) =>
        [...groupBy(repeatedKeysIn(document), ({ map }) => map)].map(([map, repeats]) => ({
          ...repeats[0],
          // A host whose dash is missing replaces the one above, whose role the cluster then seems to lack.
          ...(document === cluster &&
            repeats.length > 1 &&
            repeats.some(({ name }) => name === 'role') && { explains: 'file' }),
          // Only k0sctl's own document is certain to be read strictly.
          severity: document === cluster ? 'error' : 'warning',
          help: `The file is refused ("already set"). ${map.entries.has('role') ? 'If a new host starts here, put "- " before it.' : 'Merge the two, or remove one.'}`,
        })),
      ),
  },
});
