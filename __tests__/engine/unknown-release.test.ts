import { given, HOSTS } from '../installers/kubespray/support.js';
import { testRule } from '../support/rule-tester.js';

const stating = (installer) => ({ files: given(), options: { installer } });
const declaring = (installer) => ({
  ...given(),
  '.cluster-preflight.yml': `clusters:\n  lab:\n    inventory: ${HOSTS}\n    installer: ${installer}\n`,
});

testRule('config/unknown-release', {
  valid: {
    'a covered release': stating('kubespray@2.30.0'),
    'a later patch of one': stating('kubespray@2.31.9'),
    'a declared installer with no version': declaring('kubespray'),
  },
  invalid: {
    'an older release': { ...stating('kubespray@2.10.0'), at: [`${HOSTS}:1`], message: /2\.10\.0/ },
    'a declared release': { files: declaring('kubespray@9.9.9'), at: ['.cluster-preflight.yml:4'] },
    ...Object.fromEntries(
      ['kubespray', 'kubean', 'viya4', 'k3s', 'rke2', 'rke', 'kubeadm', 'k0s'].map((name) => [
        `a newer ${name}`,
        { ...stating(`${name}@9.9.9`), at: [`${HOSTS}:1`], severity: 'warning' as const, message: /9\.9\.9/ },
      ]),
    ),
  },
});
