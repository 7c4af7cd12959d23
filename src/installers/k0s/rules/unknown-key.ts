import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { hostWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const K0S_REFUSES = 'k0s refuses a key that it does not know ("unknown field").';
const OF_K0S = /^(api|network|storage|extensions|telemetry|images|workerProfiles|controllerManager|scheduler)$/;

export default defineRule({
  id: 'k0s/unknown-key',
  on: k0sConfigs,
  severity: 'error',
  summary: 'Every key is one that k0sctl or k0s reads, at the level where it reads it.',
  example: { wrong: hostWith('noTaint: true'), right: hostWith('noTaints: true') },
  check({ clusterViolations, settingViolations }, report) {
    for (const violation of clusterViolations.filter(
      ({ kind, path }) => kind === 'unknown-key' && path[0] !== 'sops',
    )) {
      const isSetting = OF_K0S.test(violation.path.at(-1) ?? '');
      const told = isSetting
        ? { ...violation, help: 'The settings of k0s belong under spec.k0s.config.spec.' }
        : violation;
      // A key that is like none we know may be a newer release's.
      const isCertain = isSetting || violation.suggestion !== undefined || violation.belongsUnder !== undefined;
      report({
        ...withSymptom(told, 'k0sctl refuses a key that it does not know ("field not found in type").'),
        severity: isCertain ? 'error' : 'warning',
      });
    }
    for (const violation of settingViolations.filter(
      ({ kind, path }) => kind === 'unknown-key' && path.at(-1) === 'hosts' && path.at(-2) === 'spec',
    ))
      report(
        withSymptom({ ...violation, help: "Hosts belong in k0sctl's own document, of kind Cluster." }, K0S_REFUSES),
      );
    // The keys of k0s come and go with its releases, so only slips are reported.
    for (const violation of settingViolations.filter(
      ({ kind, suggestion, belongsUnder }) => kind === 'unknown-key' && (suggestion ?? belongsUnder),
    ))
      report({
        ...withSymptom(violation, K0S_REFUSES),
        severity: 'warning',
      });
  },
});
