import { judged } from '../../../../core/release.js';
import { defineRule } from '../../../../core/rule.js';
import { isEmpty } from '../../../../core/value.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

const NAME = 'kubeadm_patches';

const FORMS = {
  map: {
    refusedBy: 'lists-kubeadm-patches',
    fault: 'is a mapping, and must be a list',
    help: 'From 2.27 Kubespray loops over it even with "enabled: false", and stops with "Invalid data passed to \'loop\', it requires a list". Write kubeadm_patches: [], or list the patches, each with a target and a patch.',
  },
  list: {
    refusedBy: 'maps-kubeadm-patches',
    fault: 'is a list, and must be a mapping',
    help: "Up to 2.26 Kubespray stops with \"'list object' has no attribute 'enabled'\". Remove the variable, or give it enabled, source_dir and dest_dir.",
  },
} as const;

export default defineRule({
  id: 'kubespray/kubeadm-patches',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'kubeadm_patches is a mapping up to Kubespray 2.26, and a list from 2.27.',
  example: withVariables(`${NAME}:\n  enabled: false`, `${NAME}: []`, '2.27.0'),
  check({ nodes, release }, report) {
    for (const settings of nodes) {
      const value = settings.written(NAME)?.value;
      if (value?.kind !== 'list' && (value?.kind !== 'map' || isEmpty(value))) continue;
      const { refusedBy, fault, help } = FORMS[value.kind];
      const verdict = release.verdictOn((build) => build.does(refusedBy));
      if (verdict)
        report(
          judged(
            {
              at: settings.definition(NAME) ?? value,
              message: `${NAME} ${fault} for ${release.name}`,
              help,
              identity: value.kind,
            },
            verdict,
          ),
        );
    }
  },
});
