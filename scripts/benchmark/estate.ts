// Healthy Ansible estates, and GitOps repositories with Flux and Kustomize.

type Files = Record<string, string>;

const SERVICES = 125;
const APPS = 178;
const AREAS = 10;

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const groupOf = (service: number): string => `service_${service}`;
const hostsOf = (service: number): string[] => [1, 2].map((each) => `service-${service}-${each}`);

/** A group with its hosts' variables, a playbook and a role: ten files. */
function service(index: number): Files {
  const name = groupOf(index);
  const hostVariables = hostsOf(index).map((host, each): [string, string] => [
    `ansible/inventory/host_vars/${host}.yml`,
    `ansible_host: 10.20.${index}.${each + 1}\n`,
  ]);
  return {
    ...Object.fromEntries(hostVariables),
    [`ansible/inventory/group_vars/${name}.yml`]: `${name}_port: ${8000 + index}
${name}_url: "https://{{ inventory_hostname }}.{{ domain }}:{{ ${name}_port }}"
`,
    [`ansible/${name}.yml`]: `- name: Set up ${name}
  hosts: ${name}
  become: true
  roles:
    - ${name}
`,
    [`ansible/roles/${name}/defaults/main.yml`]: `${name}_port: 80
${name}_user: ${name}
${name}_home: "/srv/{{ ${name}_user }}"
${name}_packages: [curl, rsync]
`,
    [`ansible/roles/${name}/tasks/main.yml`]: `- name: Install
  ansible.builtin.import_tasks: install.yml
- name: Configure
  ansible.builtin.template:
    src: service.conf.j2
    dest: "{{ ${name}_home }}/service.conf"
    mode: "0644"
  notify: Restart ${name}
- name: Ask for its health
  ansible.builtin.uri:
    url: "{{ ${name}_url }}/health"
  register: health
- name: Show the answer
  ansible.builtin.debug:
    var: health.status
  when: health is succeeded
`,
    [`ansible/roles/${name}/tasks/install.yml`]: `- name: Install packages
  ansible.builtin.package:
    name: "{{ item }}"
  loop: "{{ ${name}_packages }}"
- name: Add the user
  ansible.builtin.user:
    name: "{{ ${name}_user }}"
    home: "{{ ${name}_home }}"
`,
    [`ansible/roles/${name}/handlers/main.yml`]: `- name: Restart ${name}
  ansible.builtin.service:
    name: ${name}
    state: restarted
`,
    [`ansible/roles/${name}/meta/main.yml`]: 'dependencies: []\n',
    [`ansible/roles/${name}/templates/service.conf.j2`]: `listen {{ ${name}_port }}
{% for peer in groups['${name}'] %}
peer {{ peer }}.{{ domain }}
{% endfor %}
`,
  };
}

const kustomization = (resources: readonly string[]): string =>
  `apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n${resources.map((each) => `  - ${each}\n`).join('')}`;

const fluxKustomization = (name: string, path: string, more = ''): string => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: ${name}
  namespace: flux-system
spec:
  interval: 10m
  path: ./${path}
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
${more}`;

/** A Flux Kustomization and the folder that it builds: seven files. */
function app(index: number): Files {
  const name = `app-${index}`;
  const area = `area-${index % AREAS}`;
  const folder = `kubernetes/apps/${area}/${name}`;
  const object = (apiVersion: string, kind: string, rest = ''): string =>
    `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}`;
  const manifests = {
    'account.yaml': object('v1', 'ServiceAccount'),
    'settings.yaml': object('v1', 'ConfigMap', 'data:\n  LOG_LEVEL: info\n'),
    'deployment.yaml': object(
      'apps/v1',
      'Deployment',
      `spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      serviceAccountName: ${name}
      containers:
        - name: app
          image: registry.example.com/${name}:1.0.0
          ports:
            - name: http
              containerPort: 8080
          envFrom:
            - configMapRef:
                name: ${name}
`,
    ),
    'service.yaml': object(
      'v1',
      'Service',
      `spec:\n  selector:\n    app: ${name}\n  ports:\n    - port: 80\n      targetPort: http\n`,
    ),
    'ingress.yaml': object(
      'networking.k8s.io/v1',
      'Ingress',
      `spec:
  rules:
    - host: ${name}.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: ${name}
                port:
                  number: 80
`,
    ),
  };
  return {
    [`${folder}/ks.yaml`]: fluxKustomization(name, `${folder}/app`, `  targetNamespace: ${area}\n`),
    [`${folder}/app/kustomization.yaml`]: kustomization(Object.keys(manifests)),
    ...Object.fromEntries(Object.entries(manifests).map(([file, text]) => [`${folder}/app/${file}`, text])),
  };
}

const namespace = (area: number): string => `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: area-${area}\n`;
const merged = (parts: readonly Files[]): Files => Object.fromEntries(parts.flatMap((part) => Object.entries(part)));

const ANSIBLE_SETTINGS: Files = {
  'ansible/ansible.cfg': '[defaults]\ninventory = inventory/hosts.ini\n',
  'ansible/inventory/group_vars/all.yml': 'ansible_user: deploy\ndomain: example.com\n',
};

/** Each role has a playbook and a group of its own. */
export function roleFiles(roles: number, hostsEach: number): Files {
  const group = (index: number): string[] => [
    `[${groupOf(index)}]`,
    ...hostsOf(index),
    ...range(hostsEach)
      .slice(hostsOf(index).length)
      .map((each) => `service-${index}-${each + 1} ansible_host=10.20.${index}.${each + 1}`),
  ];
  const inventory = { 'ansible/inventory/hosts.ini': range(roles).flatMap(group).join('\n') };
  return merged([ANSIBLE_SETTINGS, inventory, ...range(roles).map(service)]);
}

/** For each cluster: a base that all share, a root, and as many overlays as make up the number. */
export function overlayFiles(clusters: number, kustomizationsEach: number): Files {
  const areas = range(kustomizationsEach - 2);
  const base = (index: number): Files =>
    Object.fromEntries(Object.entries(app(index)).filter(([path]) => !path.endsWith('/ks.yaml')));
  const overlay = (area: number, index: number): string =>
    `${kustomization([`../../../apps/area-${index % AREAS}/app-${index}/app`])}namespace: area-${area}
images:
  - name: registry.example.com/app-${index}
    newTag: 1.${area}.0
patches:
  - target:
      kind: Ingress
    patch: |-
      - op: replace
        path: /spec/rules/0/host
        value: area-${area}.app-${index}.example.com
`;
  const cluster = (index: number): Files => {
    const folder = `kubernetes/overlays/site-${index}`;
    return merged([
      {
        [`kubernetes/clusters/site-${index}/apps.yaml`]: fluxKustomization('apps', folder),
        [`${folder}/namespaces.yaml`]: areas.map(namespace).join('---\n'),
        [`${folder}/kustomization.yaml`]: kustomization(['namespaces.yaml', ...areas.map((area) => `area-${area}`)]),
      },
      ...areas.map((area) => ({
        [`${folder}/area-${area}/kustomization.yaml`]: overlay(area, (area + index) % clusters),
      })),
    ]);
  };
  return merged([...range(clusters).map(base), ...range(clusters).map(cluster)]);
}

/** 2,500 files: half Ansible, half GitOps. */
export function estateFiles(): Files {
  return merged([
    ANSIBLE_SETTINGS,
    {
      'ansible/inventory/hosts.ini': range(SERVICES)
        .map((each) => `[${groupOf(each)}]\n${hostsOf(each).join('\n')}\n`)
        .join('\n'),
      'kubernetes/clusters/prod/apps.yaml': fluxKustomization('apps', 'kubernetes/apps'),
      'kubernetes/apps/namespaces.yaml': range(AREAS).map(namespace).join('---\n'),
      'kubernetes/apps/kustomization.yaml': kustomization([
        'namespaces.yaml',
        ...range(APPS).map((each) => `area-${each % AREAS}/app-${each}/ks.yaml`),
      ]),
    },
    ...range(SERVICES).map(service),
    ...range(APPS).map(app),
  ]);
}
