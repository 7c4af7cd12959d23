// Every kind of file that is read: a healthy opening, and where more text of its format can follow.
import {
  account,
  application,
  base,
  CHART,
  COMPONENT,
  definition,
  FLUX_ROOT,
  fluxKustomization,
  helmRelease,
  PLAY,
  settings,
  shop,
  substituting,
  TALCONFIG,
  type Texts,
} from './objects.js';
import type { Format } from './texts.js';

export interface Kind {
  readonly format: Format;
  readonly path: string;
  /** The other files that it needs. */
  readonly given: Texts;
  readonly text: (more: string) => string;
  /** The trials that do not apply to it. */
  readonly except?: readonly string[];
}

const indented = (text: string, width: number): string => text.replace(/^(?=.)/gm, ' '.repeat(width));
const kind = (format: Format, path: string, opening = '', given: Texts = {}): Kind => ({
  format,
  path,
  given,
  text: (more) => opening + more,
});

const HOSTS = { 'site/hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\n' };
const YAML_INVENTORY = 'web:\n  hosts:\n    web1:\n      ansible_host: 10.0.0.1\n  vars:\n    ansible_user: deploy\n';
const RKE = 'nodes:\n  - address: 10.0.0.1\n    user: rke\n    role: [controlplane, etcd, worker]\n';
const configMap = (name: string, key: string): string =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${key}: |\n`;
const KUBEAN_CLUSTER =
  'apiVersion: kubean.io/v1alpha1\nkind: Cluster\nmetadata:\n  name: lab\nspec:\n' +
  '  hostsConfRef: { namespace: kubean-system, name: lab-hosts }\n  varsConfRef: { namespace: kubean-system, name: lab-vars }\n';
const KUBESPRAY = {
  'site/hosts.ini': ['kube_control_plane', 'etcd', 'kube_node'].map((group) => `[${group}]\nnode1\n`).join(''),
};

/** Kustomize refuses an empty kustomization, which is a finding. */
const neverEmpty = (each: Kind): Kind => ({ ...each, except: ['empty'] });

export const KINDS = {
  'INI inventory': kind('ini', 'site/hosts.ini', HOSTS['site/hosts.ini']),
  'YAML inventory': { ...kind('yaml', 'site/hosts.yml'), text: (more: string) => YAML_INVENTORY + indented(more, 4) },
  'JSON inventory': {
    ...kind('json', 'site/hosts.json'),
    text: (more: string) =>
      `{"web": {"hosts": {"web1": {"ansible_host": "10.0.0.1"}}, "vars": {\n${more}"last": 1}}}\n`,
  },
  'TOML inventory': kind('toml', 'site/hosts.toml', '[web.hosts.web1]\nansible_host = "10.0.0.1"\n[web.vars]\n'),
  group_vars: kind('yaml', 'site/group_vars/all.yml', 'ansible_user: deploy\n', KUBESPRAY),
  RKE: kind('yaml', 'site/cluster.yml', RKE),
  kubeadm: kind('yaml', 'site/kubeadm.yaml', 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n'),
  k0s: kind('yaml', 'site/k0s.yaml', 'apiVersion: k0s.k0sproject.io/v1beta1\nkind: ClusterConfig\nspec: {}\n'),
  K3s: kind('yaml', 'site/etc/rancher/k3s/config.yaml', 'cluster-init: true\ntls-san: [k3s.lab]\n'),
  kubean: {
    ...kind('yaml', 'site/hosts.yml', '', { 'site/cluster.yml': KUBEAN_CLUSTER }),
    text: (more: string) => configMap('lab-hosts', 'hosts.yml') + indented(YAML_INVENTORY + indented(more, 4), 4),
  },
  ConfigMap: kind('yaml', 'site/settings.yaml', `${configMap('app', 'motd')}    Welcome\n`),
  MetalLB: kind(
    'yaml',
    'site/pool.yaml',
    'apiVersion: metallb.io/v1beta1\nkind: IPAddressPool\nmetadata:\n  name: lan\nspec:\n  addresses: [10.0.9.0/24]\n',
  ),
  heredoc: {
    ...kind('yaml', 'site/install.sh'),
    text: (more: string) => `#!/bin/sh\ncat > cluster.yml <<'EOF'\n${RKE}${more}EOF\n`,
  },
  tfvars: kind(
    'hcl',
    'site/cluster.tfvars',
    'cluster_name = "prod"\nnumber_of_k8s_masters = 3\nnumber_of_k8s_nodes = 2\nexternal_net = "4f0a6c1e-52b7-4d0e-9a39-7c1d2e8b5f60"\n',
  ),
  template: kind('jinja', 'site/templates/app.yaml.j2', `${configMap('app', 'motd')}    {{ inventory_hostname }}\n`, {
    ...HOSTS,
    'site/site.yml': '- hosts: web\n  tasks:\n    - template: { src: app.yaml.j2, dest: /tmp/app.yaml }\n',
  }),
  playbook: {
    ...kind('yaml', 'site/site.yml', '', HOSTS),
    text: (more: string) => `- hosts: web\n  tasks: []\n  vars:\n    port: 80\n${indented(more, 4)}`,
  },
  'role defaults': kind('yaml', 'site/roles/web/defaults/main.yml', 'port: 80\n', {
    ...HOSTS,
    'site/site.yml': '- hosts: web\n  roles: [web]\n',
    'site/roles/web/tasks/main.yml': '- debug: { var: port }\n',
  }),
  'included tasks': {
    ...kind('yaml', 'roles/r0/tasks/more.yml', '', {
      ...PLAY,
      'roles/r0/tasks/main.yml': '- include_tasks: more.yml\n',
    }),
    text: (more: string) => `- debug: { var: port }\n  vars:\n    port: 80\n${indented(more, 4)}`,
  },
  kustomization: neverEmpty(
    kind('yaml', 'site/kustomization.yaml', 'resources: [web.yaml]\n', {
      'site/web.yaml': account('web'),
    }),
  ),
  'built manifest': kind('yaml', 'site/web.yaml', account('web'), {
    'site/kustomization.yaml': 'namePrefix: a\nresources: [web.yaml]\n',
  }),
  component: neverEmpty(
    kind(
      'yaml',
      'extra/kustomization.yaml',
      `${COMPONENT}namePrefix: a\n`,
      base('site', account('web'), 'components: [../extra]\n'),
    ),
  ),
  'kustomize patch': kind(
    'yaml',
    'site/patch.yaml',
    `${account('web')}  labels: { team: shop }\n`,
    base('site', account('web'), 'patches: [{ path: patch.yaml }]\n'),
  ),
  CRD: kind('yaml', 'site/shops.yaml', definition('{ type: object }'), {
    'site/kustomization.yaml': 'resources: [shops.yaml, shop.yaml]\n',
    'site/shop.yaml': shop('web', '{ open: true }'),
  }),
  'Flux variables': {
    ...kind('yaml', 'prod/settings.yaml', '', {
      ...FLUX_ROOT,
      'prod/web.yaml': substituting('web'),
      'web/web.yaml': account('${NAME}'),
    }),
    text: (more: string) => settings(`  NAME: web\n${indented(more, 2)}`),
  },
  'Flux Kustomization': kind('yaml', 'prod/web.yaml', fluxKustomization('web', './web'), {
    ...FLUX_ROOT,
    'web/web.yaml': account('web'),
  }),
  Application: kind('yaml', 'argo/web.yaml', application('web', 'web'), {
    'argo/root.yaml': application('root', 'argo'),
    'web/web.yaml': account('web'),
  }),
  'Helm values': kind('yaml', 'chart/prod.yaml', 'replicas: 2\n', {
    ...CHART,
    'argo/root.yaml': application('root', 'argo'),
    'argo/shop.yaml': application('shop', 'chart').replace('path:', 'helm: { valueFiles: [prod.yaml] }, path:'),
  }),
  'chart schema': {
    ...kind('json', 'chart/values.schema.json', '', {
      ...FLUX_ROOT,
      ...CHART,
      'prod/shop.yaml': `${helmRelease('shop')}  values: { last: 1 }\n`,
    }),
    text: (more: string) => `{"properties": {\n${more}"last": {"type": "integer"}}}\n`,
    // It is read, but is not itself listed as checked.
    except: ['healthy'],
  },
  talconfig: kind('yaml', 'talos/talconfig.yaml', TALCONFIG),
  'Talos patch': kind('yaml', 'talos/patch.yaml', 'machine:\n  certSANs: [home.example.com]\n', {
    'talos/talconfig.yaml': `${TALCONFIG}patches: ["@patch.yaml"]\n`,
  }),
  configuration: kind('yaml', '.cluster-preflight.yml', 'extends: [recommended]\n'),
} satisfies Record<string, Kind>;
