import { checkScenario, type Files } from '../support/rule-tester.js';

const lines = (names: string[], line: (name: string) => string): string =>
  names.map((name) => `${line(name)}\n`).join('');

/** By rule: a repository that has its fault once for each name. */
const FAULTY: Record<string, (names: string[]) => Files> = {
  'ansible/misplaced-key': (names) => ({
    'hosts.yml': `all:\n  hosts:\n    web1:\n      ansible_user: deploy\n${lines(names, (name) => `  ${name}: 1`)}`,
  }),
  'ansible/invalid-group-name': (names) => ({
    'hosts.ini': lines(names, (name) => `[web-${name}]\nweb1 ansible_user=deploy`),
  }),
  'ansible/template-in-host-name': (names) => ({
    'hosts.ini': `[web]\n${lines(names, (name) => `${name}-{{stage}} ansible_user=deploy`)}[web:vars]\nstage=prod\n`,
  }),
  'kubespray/split-setting': (names) => ({
    'inventory/hosts.ini':
      '[kube_control_plane]\ncp1\n[etcd]\ncp1\n[kube_node]\nalpha\nbeta\n[k8s_cluster:children]\nkube_control_plane\nkube_node\n',
    ...Object.fromEntries(names.map((name) => [`inventory/host_vars/${name}.yml`, 'kube_network_plugin: flannel\n'])),
  }),
};

test.each(Object.entries(FAULTY))('a further instance of %s is new, and one fewer is not', async (id, filesWith) => {
  const newFindings = async (before: string[], after: string[]): Promise<number> => {
    const { findings } = await checkScenario({ before: filesWith(before), files: filesWith(after) });
    return findings.filter(({ rule }) => rule === id).length;
  };
  expect(await newFindings(['alpha'], ['alpha', 'beta'])).toBe(1);
  expect(await newFindings(['alpha', 'beta'], ['alpha'])).toBe(0);
});
