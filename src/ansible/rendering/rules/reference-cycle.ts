import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { textOf } from '../../../core/source-file.js';
import { INVENTORY, variables } from '../examples.js';
import { referenceCycles } from '../model.js';

export default defineRule({
  id: 'template/reference-cycle',
  on: referenceCycles,
  severity: 'error',
  summary: 'No variable is defined in terms of itself.',
  example: {
    given: INVENTORY,
    wrong: variables('api_name: "api.{{ domain }}"', 'domain: "{{ api_name }}"'),
    right: variables('api_name: "api.{{ domain }}"', 'domain: example.org'),
  },
  check({ links: [first, ...others], throughCollection, isBeaten, mayNotRun, alike = [] }, report) {
    if (!first) return;
    const names = [...new Set(others.map(({ name }) => name))].filter((name) => name !== first.name);
    // `name: "{{ name }}"` can only be meant to pass on a value from the command line.
    const passesOn = others.length === 0 && textOf(first.at).replace(/["'\s]/g, '') === `{{${first.name}}}`;
    const when = throughCollection
      ? 'Before ansible-core 2.19 even a reference to another part of the same value fails'
      : 'Unless it is set with -e, Ansible fails';
    report({
      at: first,
      severity: throughCollection || passesOn || isBeaten || mayNotRun ? 'warning' : 'error',
      message: `${quote(first.name)} refers to itself${names.length > 0 ? ` through ${listOf(names.map(quote))}` : ''}`,
      help: `${when} with "recursive loop detected in template string". A variable cannot read the value that it overrides: give one of them another name, or a value of its own.`,
      related: [
        ...others.map(({ name, at }) => ({ at, message: `${quote(name)} continues the loop` })),
        ...alike.map(({ name, at }) => ({ at, message: `${quote(name)} refers to itself too` })),
      ],
      instances: [first, ...alike].map(({ name }) => name),
    });
  },
});
