import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { isShared, variablesFiles } from '../variables-file.js';
import { besideModule } from './examples.js';

const SYMPTOM = 'Terraform only warns, "Value for undeclared variable", and drops the value.';

export default defineRule({
  id: 'terraform/undeclared-variable',
  on: variablesFiles,
  severity: 'warning',
  summary: 'A variables file sets only variables that its module declares.',
  example: besideModule('dns_servers', 'list(string)', 'dns_server = ["10.1.0.53"]', 'dns_servers = ["10.1.0.53"]'),
  check(variables, report) {
    const { root, module, certain, provider } = variables;
    if (!module?.complete || isShared(variables)) return;
    const unset = [...module.variables.keys()].filter((name) => !root.entries.has(name));
    const undeclared = [...root.entries]
      .filter(([name]) => !module.variables.has(name))
      .map(([name, { key }]) => ({ name, key, meant: module.variables.get(didYouMean(name, unset) ?? '') }));
    for (const { name, key, meant } of undeclared) {
      if (meant)
        report({
          at: key,
          message: `The module has no variable ${quote(name)}; did you mean ${quote(meant.name)}?`,
          help: `${SYMPTOM} Correct the name.`,
          related: [{ at: meant, message: `${meant.name} is declared here` }],
          fix: replaceWithin(key, name, meant.name, 'unsafe'),
        });
      else if (provider)
        report({
          at: key,
          message: `The module has no variable ${quote(name)}`,
          help: `${SYMPTOM} Remove it, or use the name that the module declares.`,
        });
    }
    // Outside Kubespray, leftovers are common and often read by a script, so they get one quiet line.
    const leftovers = undeclared.filter(({ meant }) => !meant);
    if (provider || !certain || !leftovers[0]) return;
    report({
      at: leftovers[0].key,
      severity: 'notice',
      message: `The module has no variable ${listOf(
        leftovers.map(({ name }) => quote(name)),
        'or',
      )}`,
      help: `${SYMPTOM} Remove what nothing else reads.`,
    });
  },
});
