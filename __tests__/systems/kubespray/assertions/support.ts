import { clusterFor, VARIABLES } from '../../../../src/systems/kubespray/rules/assertions/example.js';

export { INVENTORY, VARIABLES } from '../../../../src/systems/kubespray/rules/assertions/example.js';

/** The branch master pins nothing. */
export const FLOATING = 'master';
export const SKIPPING = 'ignore_assert_errors: true';

export const on = (release, ...lines) => ({ ...clusterFor(release), [VARIABLES]: `${lines.join('\n')}\n` });
export const withVariables = (...lines) => on('v2.30.0', ...lines);
export const running = (release, command) => ({ ...clusterFor(release), 'run.sh': `ansible-playbook ${command}\n` });

/** Adds a copy of Kubespray with these role defaults. */
export const withCopy = (files, defaults) => ({
  ...files,
  'kubespray/roles/kubernetes/node/tasks/main.yml': '---\n',
  'kubespray/roles/kubespray_defaults/defaults/main/main.yml': `${defaults}\n`,
});

const finding =
  (severity) =>
  (files, line = 1, more = {}) => ({
    files,
    at: [typeof line === 'number' ? `${VARIABLES}:${line}` : line],
    severity,
    ...more,
  });
export const error = finding('error');
export const warning = finding('warning');
export const fixedTo = (...lines) => ({ fixed: { [VARIABLES]: `${lines.join('\n')}\n` } });
