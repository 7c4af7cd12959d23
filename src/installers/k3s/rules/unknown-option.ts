import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import type { Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { subjectsOf } from '../models.js';
import { optionsOf, type Product } from '../product.js';
import { faultIn } from '../releases.js';
import { configExample } from './examples.js';

const RETIRED = new Set(['no-deploy', 'no-flannel', 'cluster-secret']);
const RETIREMENT: Window = { since: '1.25' };

/** Names that people infer from the real ones. */
function whyInvented(name: string, { packaged }: Product): string | undefined {
  const range = /^((?:cluster|service)-cidr)-(?:ip)?v6$/.exec(name)?.[1];
  if (range !== undefined) return `${range} takes both ranges, with a comma between them`;
  const component = packaged.find((each) => [each, each.replace('rke2-', '')].includes(name.replace(/^disable-/, '')));
  return name.startsWith('disable-') && component !== undefined ? `list ${component} under disable instead` : undefined;
}

/** The option that is left when a word that adds nothing is taken off its end. */
function withoutFiller(name: string, known: ReadonlyMap<string, unknown>): string | undefined {
  const stem = name.replace(/-(type|list|enabled?|range|url|address)$/, '');
  return known.has(stem) ? stem : undefined;
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/unknown-option`,
    on: subjectsOf(product).nodes,
    severity: 'warning',
    summary: `No ${product.title} option is misspelt or unknown.`,
    example: configExample(product, 'tls-sans:\n  - api.example.com', 'tls-san:\n  - api.example.com'),
    check({ options, role, roleCertain, productCertain, release }, report) {
      const known = optionsOf(product.validator);
      for (const { name, at, isArgument } of options.filter((option) => !known.has(option.name))) {
        const bare = name.replace(/^-+/, '');
        const exits = isArgument || (product.strictAgents && role === 'agent' && roleCertain);
        const reason = productCertain ? (product.whyAbsent(name) ?? whyInvented(name, product)) : undefined;
        const meant = reason === undefined ? (didYouMean(name, known.keys()) ?? withoutFiller(name, known)) : undefined;
        // Flags change with each release, so a name that is near none is left alone unless it would stop the node.
        const isFatal = exits && roleCertain && productCertain && !/[$%{]/.test(name);
        const why = reason ?? (isFatal ? `${product.coverage.newest} has none of that name` : undefined);
        if (why === undefined && meant === undefined) continue;
        const hasDashes = bare !== name && bare === meant;
        const symptom = hasDashes
          ? 'puts two more dashes before it, and exits with "bad flag syntax"'
          : exits
            ? 'exits with "flag provided but not defined"'
            : 'logs "Unknown flag found in config.yaml, skipping", and starts without it';
        const isRespelling = meant === bare.toLowerCase().replaceAll('_', '-');
        faultIn(
          release,
          {
            at,
            severity: meant !== undefined && (exits || hasDashes) ? 'error' : 'warning',
            message: `${quote(name)} is not an option of ${product.title}${meant === undefined ? `: ${why ?? ''}` : `; did you mean ${quote(meant)}?`}`,
            help: `${product.title} ${symptom}. ${meant === undefined ? 'Remove or replace it.' : 'Correct the name.'}`,
            fix: meant === undefined ? undefined : replaceWithin(at, name, meant, isRespelling ? 'safe' : 'unsafe'),
          },
          RETIRED.has(name) ? [RETIREMENT] : undefined,
        ).forEach(report);
      }
    },
  });
