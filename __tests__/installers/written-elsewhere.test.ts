import { describe, expect, test } from '@jest/globals';
import { markedLines } from '../support/marked.js';
import { checkFiles, places } from '../support/rule-tester.js';

const indent = (text, depth) => text.replace(/^(?=.)/gm, ' '.repeat(depth));
const configMap = (data) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\ndata:\n${indent(data, 2)}\n`;
const play = (task, variables = 'unused: 1') => ({
  'hosts.ini': '[nodes]\nfir ansible_host=10.8.0.11\nelm ansible_host=10.8.0.12\n',
  'group_vars/all.yml': `${variables}\n`,
  'site.yml': `- hosts: nodes\n  tasks:\n    -\n${indent(task, 6)}\n`,
});
const templated = (product, text, variables) => ({
  ...play(`template: { src: node.j2, dest: /etc/rancher/${product}/config.yaml }`, variables),
  'templates/node.j2': `node-ip: {{ ansible_host }}\n${text}\n`,
});
const cloudInit = (text, more = '') => ({
  'user-data.yaml': `#cloud-config\nwrite_files:\n  - path: /etc/rancher/rke2/config.yaml\n    content: |\n${indent(text, 6)}\n${more}`,
});
const script = (text) => ({ 'install.sh': `#!/bin/sh\n${text}\n` });
const installs = (rest) => script(`curl -sfL https://get.k3s.io | ${rest}`);
const generator = (literal, more = '') => ({
  'kustomization.yaml': `configMapGenerator:\n  - name: kubevip\n    literals:\n      - ${literal}\n${more}`,
});
const kubeadm = (endpoint) => ({
  'kubeadm.yaml': `apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\ncontrolPlaneEndpoint: ${endpoint}\n`,
});
const CREATE = 'kubectl create configmap -n kube-system kubevip --from-literal';

/** Each case has the rule that its marked lines get, and gets nothing else. */
function testCases(title, cases) {
  describe(title, () => {
    test.each(Object.entries(cases))('%s', async (_, [files, rule]) => {
      const found = places(await checkFiles(files)).filter((place) => !place.startsWith('notice'));
      expect(found).toEqual(markedLines(files).map((line) => `${rule} ${line}`));
      expect(found.length > 0).toBe(rule !== undefined);
    });
  });
}

testCases('a config.yaml that Ansible writes', {
  'a typo, once for all hosts': [templated('k3s', 'tls-sans: [a] #!'), 'warning k3s/unknown-option'],
  'a wrong value, at its variable': [
    templated('rke2', 'cni: {{ plugin }}', 'plugin: weave #!'),
    'error rke2/plugin-choice',
  ],
  'ranges that overlap': [
    templated('k3s', 'cluster-cidr: {{ pods }}\nservice-cidr: {{ pods }}', 'pods: 10.43.0.0/16 #!'),
    'warning cluster/range-overlap',
  ],
  'values from facts, and two hosts': [templated('k3s', 'cluster-init: true\ncluster-cidr: {{ ansible_local.pods }}')],
  'a branch that is not taken': [templated('rke2', '{% if old %}\ncni: weave\n{% endif %}', 'old: false')],
  "copy's content": [
    play(
      'copy:\n  dest: /etc/rancher/k3s/config.yaml\n  content: |\n    node-ip: {{ ansible_host }}\n    tls_san: a #!',
    ),
    'warning k3s/unknown-option',
  ],
  "another program's": [play('copy:\n  dest: /etc/app/config.yaml\n  content: |\n    token: a\n    tls_san: a')],
});

testCases('a manifest in a task', {
  'a mapping': [
    play(`k8s:\n  definition:\n${indent(configMap('PORT: 80 #!'), 4)}`),
    'error kubernetes/configmap-value',
  ],
  text: [
    play(`k8s:\n  definition: |\n${indent(configMap('PORT: {{ web_port }}'), 4)}`, 'web_port: 80 #!'),
    'error kubernetes/configmap-value',
  ],
  'a template piped to kubectl': [
    {
      ...play(`command: kubectl apply -f -\nargs:\n  stdin: "{{ lookup('template', 'app.j2') }}"`),
      'templates/app.j2': configMap('PORT: 80 #!'),
    },
    'error kubernetes/configmap-value',
  ],
  'a word that Ansible reads as text': [play(`k8s:\n  definition:\n${indent(configMap('ASK: n'), 4)}`)],
  'an object to delete': [play(`k8s:\n  state: absent\n  definition:\n${indent(configMap('PORT: 80'), 4)}`)],
  'a task that never runs': [play(`when: false\nk8s:\n  definition:\n${indent(configMap('PORT: 80'), 4)}`)],
});

testCases('cloud-init', {
  'a file that it writes': [cloudInit('cni: weave #!'), 'error rke2/plugin-choice'],
  'one that it goes on to edit': [cloudInit('cni: weave', 'runcmd:\n  - sed -i s/weave/canal/ config.yaml\n')],
  'one that it appends to': [cloudInit('cni: weave', '    append: true\n')],
  'a template': [cloudInit('%{ if old }\ncni: weave\n%{ endif }')],
});

testCases('a script', {
  'a heredoc that only its path gives away': [
    script('cat > /etc/rancher/k3s/config.yaml <<EOF\nkublet-arg: v=2 #!\nEOF'),
    'warning k3s/unknown-option',
  ],
  'a flag on a continued line': [
    installs('sh -s - server \\\n  --cluster-init \\\n  --tls-sans a #!'),
    'error k3s/unknown-option',
  ],
  "a server's flag for an agent": [
    installs('INSTALL_K3S_EXEC="agent --disable traefik" sh - #!'),
    'error k3s/server-option-on-agent',
  ],
  'flags from variables': [installs('sh -s - --cluster-cidr $PODS --node-ip=$(hostname -i) --node-label "a=${B}"')],
  "the next command's flags": [installs('sh -s - --disable traefik && helm install --tls-sans a')],
  'brackets inside quotes': [
    installs('sh -s - server --datastore-endpoint="mysql://tcp(db:3306)/k3s" --tls-sans a #!'),
    'error k3s/unknown-option',
  ],
  'a call in a comment': [script('# curl -sfL https://get.k3s.io | sh -s - --tls-sans a')],
});

testCases("kube-vip's ConfigMap from literals", {
  'a short range in a kustomization': [generator('range-global=10.8.0.100-120 #!'), 'error kube-vip/invalid-address'],
  'a quoted range': [generator('range-global="10.8.0.100-10.8.0.120"')],
  'an option merged into a base': [
    generator('search-order=desc', '    behavior: merge\nresources: [https://example.com/base.yaml]\n'),
  ],
  'a wrong key for kubectl': [
    script(`${CREATE} range_global=10.8.0.100-10.8.0.120 #!`),
    'warning kube-vip/unknown-key',
  ],
  'a range from the environment': [script(`${CREATE} range-global=$FROM-$TO`)],
});

testCases('what nobody applies as it stands', {
  'a retired folder': [{ '__unused/app.yaml': configMap('PORT: 80') }],
  'an environment called archive': [
    { 'clusters/archive/app.yaml': configMap('PORT: 80 #!') },
    'error kubernetes/configmap-value',
  ],
  'a mark that a script replaces': [kubeadm('api._Domain_:6443')],
  'an underscore in a real name': [kubeadm('api_1.corp.example:6443 #!'), 'error kubeadm/endpoint'],
});
