import { defineRule, type Rule, type RuleExample } from '../../core/rule.js';
import { LIMITS } from '../../core/limits.js';
import { problems, type Problem } from '../../formats/problem.js';

function inventory(path: string, wrong: string, right: string): RuleExample {
  return {
    given: { 'ansible.cfg': `[defaults]\ninventory = ${path}\n` },
    wrong: { [path]: wrong },
    right: { [path]: right },
  };
}

const HOSTS = 'web:\n  hosts:\n    web1:\n    web2:\n';
const TFVARS =
  'cluster_name = "prod"\nnumber_of_k8s_masters = 3\nnumber_of_k8s_nodes = 2\nexternal_net = "4f0a6c1e-52b7-4d0e-9a39-7c1d2e8b5f60"\n';
const LEVELS = LIMITS.nesting + 1;

const KINDS: Record<Problem['kind'], Pick<Rule, 'summary' | 'example'>> = {
  yaml: {
    summary: 'YAML can be read by the tool that it is meant for.',
    example: inventory('hosts.yml', HOSTS.replace('web2:', 'web2'), HOSTS),
  },
  json: {
    summary: 'JSON is well formed.',
    example: inventory(
      'hosts.json',
      '{\n  "web": { "hosts": { "web1": null } }\n  "db": { "hosts": { "db1": null } }\n}\n',
      '{\n  "web": { "hosts": { "web1": null } },\n  "db": { "hosts": { "db1": null } }\n}\n',
    ),
  },
  toml: {
    summary: 'TOML is well formed.',
    example: inventory(
      'hosts.toml',
      '[web.hosts.web1]\nansible_user = deploy\n',
      '[web.hosts.web1]\nansible_user = "deploy"\n',
    ),
  },
  ini: {
    summary: 'Ansible can read every line of an INI inventory.',
    example: inventory('hosts.ini', '[web]\nweb1 ansible_user= deploy\n', '[web]\nweb1 ansible_user=deploy\n'),
  },
  hcl: {
    summary: 'Terraform can read a variables file.',
    example: { wrong: { 'cluster.tfvars': TFVARS.replace('"prod"', '"prod') }, right: { 'cluster.tfvars': TFVARS } },
  },
  heredoc: {
    summary: 'A YAML file is not wrapped in the shell command that was meant to write it.',
    example: inventory('hosts.yml', `cat > hosts.yml <<EOF\n${HOSTS}EOF\n`, HOSTS),
  },
  encoding: {
    summary: 'A file is saved in an encoding that its tool reads.',
    example: inventory('hosts.toml', '\ufeff[web.hosts.web1]\n', '[web.hosts.web1]\n'),
  },
  limit: {
    summary: 'A file stays within the limits on size, nesting and expansion, so that it can be checked.',
    example: inventory(
      'hosts.yml',
      `${HOSTS}      zones: ${'['.repeat(LEVELS)}a${']'.repeat(LEVELS)}\n`,
      `${HOSTS}      zones: [a]\n`,
    ),
  },
};

/** One rule for each kind of problem, so that each can be configured by itself. */
export const problemRules: readonly Rule[] = Object.entries(KINDS).map(([kind, description]) =>
  defineRule({
    id: `syntax/${kind}`,
    // That rule guesses the format of a ConfigMap's text. The system that reads the text knows it.
    supersedes: ['kubernetes/configmap-document'],
    on: problems,
    severity: 'error',
    ...description,
    check(problem, report) {
      if (problem.kind === kind) report(problem);
    },
  }),
);
