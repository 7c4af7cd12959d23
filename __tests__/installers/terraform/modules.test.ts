import { describe, expect, test } from '@jest/globals';
import { testMarked } from '../../support/marked.js';
import { checkFiles } from '../../support/rule-tester.js';

const declare = (types) =>
  Object.entries(types)
    .map(([name, type]) => `variable "${name}" {\n  type = ${type}\n}\n`)
    .join('');
const MODULE = declare({
  zones: 'list(string)',
  replicas: 'number',
  public: 'bool',
  anything: 'any',
  pools: 'map(object({ size = number, disk_type = optional(string) }))',
});
const values = (...lines) => ({ 'infra/terraform.tfvars': `${lines.join('\n')}\n` });
const beside = (...lines) => ({ 'infra/variables.tf': MODULE, ...values(...lines) });
const below = (...lines) => ({ 'infra/variables.tf': MODULE, 'infra/env/prod.tfvars': `${lines.join('\n')}\n` });
const error = { severity: 'error' };
const warning = { severity: 'warning' };
const notice = { severity: 'notice' };

testMarked('terraform/variable-type', {
  'values that convert': beside('zones = [1, true]', 'replicas = "3"', 'public = "1"', 'anything = [{}]'),
  'null and a sum': beside('zones = null', 'replicas = 1 + 2'),
  'marks that a pipeline replaces': beside('replicas = "__REPLICAS__"', 'public = "#{public}#"'),
  'a module for Terraform 0.11': { ...beside('public = 1'), 'infra/old.tf': declare({ old: '"list"' }) },
  'text for a list': [beside('zones = "a" #!'), { ...error, fixed: values('zones = ["a"] #!') }],
  'a word for a switch': [beside('public = "yes" #!'), { fixed: values('public = true #!') }],
  'a number for a switch': beside('public = 1 #!'),
  'a nested value': [beside('pools = { a = { size = "big" } } #!'), { message: /pools\.a\.size/ }],
  'a missing attribute': [beside('pools = { a = { sise = 1 } } #!'), { message: /"size", and has "sise"/ }],
  'one attribute missing from like objects': beside('pools = {', 'a = {} #!', 'b = {}', '}'),
  'a placeholder': [beside('replicas = "" #!'), warning],
  'a module that only the names suggest': [below('replicas = 1', 'zones = "a" #!'), warning],
  'a module that a script names': [
    { ...below('zones = "a" #!'), Makefile: 'plan:\n\tterraform -chdir=infra plan -var-file=env/prod.tfvars\n' },
    error,
  ],
});

testMarked('terraform/undeclared-variable', {
  'a declaration in another file': { ...beside('extra = 1'), 'infra/main.tf': declare({ extra: 'any' }) },
  'a module that generates declarations': { ...beside('zone = []'), 'infra/terragrunt.hcl': '' },
  'a module with a broken file': { ...beside('zone = []'), 'infra/main.tf': 'variable "zone" {\n' },
  'a typo': [beside('zone = [] #!'), { ...warning, fixed: values('zones = [] #!') }],
  leftovers: [beside('owner = "a" #!', 'ticket = 1'), notice],
});

testMarked('terraform/dropped-attribute', {
  'an optional attribute': beside('pools = { a = { size = 1, disk_type = "ssd" } }'),
  'any attribute of an untyped value': beside('anything = { disktype = 1 }'),
  'a typo, once': [
    beside('pools = {', 'a = { size = 1, disktype = "" } #!', 'b = { size = 1, disktype = "" }', '}'),
    warning,
  ],
  'an attribute that is near none': [beside('pools = { a = { size = 1, note = "" } } #!'), notice],
});

testMarked('terraform/duplicate-key', {
  'the same value twice': beside('anything = { a = 1, a = 1 }'),
  'one key in two objects': beside('anything = [{ a = 1 }, { a = 2 }]'),
  'two values': beside('anything = {', 'a = 1', '"a" = 2 #!', '}'),
});

testMarked('terraform/values-in-configuration', {
  'an assignment in a heredoc': { ...beside('public = true'), 'infra/main.tf': 'locals {\n  a = <<E\nPORT=1\nE\n}\n' },
  'backend settings away from a module': { ...beside('public = true'), 'backends/prod.tf': 'bucket = "a"\n' },
  'values in a module': [{ 'variables.tf': MODULE, 'prod.tf': 'public = true #!\nreplicas = 1\n' }, error],
  "Kubespray's values on their own": [{ 'cluster.tf': 'number_of_k8s_masters = 1 #!\nexternal_net = "a"\n' }, warning],
});

testMarked('syntax/hcl', {
  'a template': beside('replicas = {{ count }}'),
  'a file with no module': { 'prod.tfvars': "name = 'a'\n" },
  'a file that Terraform loads': [beside("zones = ['a'] #!"), error],
  'a file that a script may rewrite': [below('replicas = 1', 'zones = var.a #!'), warning],
});

describe('discovery', () => {
  test.each([
    ['JSON', { 'variables.tf': MODULE, 'a.auto.tfvars.json': '{ "replicas": 1 }' }, true],
    ['a file below its module', below('replicas = 1', 'public = true'), true],
    ['settings of a backend', { 'variables.tf': MODULE, 'backend.tfvars': 'zones = "a"\n' }, false],
    ["another module's file", below('region = "a"', 'public = true'), false],
    ['an encrypted file', beside('$ANSIBLE_VAULT;1.1;AES256', '6162'), false],
  ])('of %s', async (_, files, isChecked) => {
    const report = await checkFiles(files);
    expect(report.findings).toEqual([]);
    expect([report.files.checked.length, report.files.skipped.length]).toEqual(isChecked ? [1, 0] : [0, 1]);
  });
});
