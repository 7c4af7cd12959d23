import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule, type ExampleFiles, type Rule } from '../../../core/rule.js';
import { entriesAt, type Value } from '../../../core/value.js';
import validator from '../../../formats/schema/compiled/k3s-registries.js';
import { validate, withSymptom } from '../../../formats/schema/index.js';
import { subjectsOf } from '../models.js';
import type { Product } from '../product.js';

function mirrorFile({ name }: Product, key: string): ExampleFiles {
  return { [`${name}/registries.yaml`]: `mirrors:\n  docker.io:\n    ${key}:\n      - https://mirror.example.com\n` };
}

function* shapeFaults(root: Value, { title }: Product): Generator<Diagnostic> {
  const options = { nullIsAbsent: true, scalarsAreText: true, allowAnchorHolders: true, secret: true };
  for (const violation of validate(root, validator, options)) {
    if (violation.kind !== 'unknown-key') yield withSymptom(violation, `${title} exits with "cannot unmarshal".`);
    else yield { ...withSymptom(violation, `${title} silently ignores it.`), severity: 'warning' };
  }
}

function* hostFaults(root: Value): Generator<Diagnostic> {
  for (const section of ['mirrors', 'configs']) {
    for (const [host, { key }] of entriesAt(root, section)) {
      if (!host.includes('://')) continue;
      yield {
        at: key,
        severity: 'warning',
        message: `A key of ${section} is a URL, where a host and port are expected`,
        help: 'No image matches it, so pulls go on without these settings. Leave the scheme out; it belongs in endpoint.',
      };
    }
  }
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/registries`,
    on: subjectsOf(product).registries,
    severity: 'error',
    summary: `registries.yaml has the keys and types that ${product.title} reads.`,
    example: { wrong: mirrorFile(product, 'endpoints'), right: mirrorFile(product, 'endpoint') },
    check(root, report) {
      for (const fault of [...shapeFaults(root, product), ...hostFaults(root)]) report(fault);
    },
  });
