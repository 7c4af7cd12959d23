import { problems } from '../../formats/problem.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { memoize } from '../../source/collections.js';
import { UNKNOWN } from '../../source/fact.js';
import { nameOf } from '../../source/paths.js';
import type { SourceFile } from '../../source/source-file.js';
import { withUnknowns } from '../../source/unknowns.js';
import { isEmpty, walk, type StringValue, type Value } from '../../source/value.js';
import type { Context } from '../system.js';
import { argumentsIn } from './arguments.js';
import { configure, itemsOf, optionsIn, type NodeConfig, type Option } from './node.js';
import type { OptionSource } from './playbooks.js';
import type { Product } from './product.js';

export interface Reading {
  readonly options: readonly Option[];
  readonly complete: boolean;
}

const NOTHING_SEEN: Reading = { options: [], complete: false };
const parseText = memoize((text: StringValue) => parseYaml(embeddedDocument(text, 'config.yaml'), 'go'));

function readYaml(value: Value, context: Context, mayBePartial: boolean): Reading {
  if (value.kind !== 'string')
    return value.kind === 'map' ? { options: optionsIn(value), complete: true } : NOTHING_SEEN;
  const parsed = parseText(value);
  if (!mayBePartial) for (const problem of parsed.problems) context.add(problems, problem);
  const [root] = parsed.documents;
  return {
    options: optionsIn(root && withUnknowns(root)),
    complete: parsed.problems.length === 0 && (root?.kind === 'map' || isEmpty(root)),
  };
}

export function combine(readings: readonly Reading[]): Reading {
  return { options: readings.flatMap(({ options }) => options), complete: readings.every(({ complete }) => complete) };
}

/** The options that one variable holds. Its templates have been evaluated, or made unknown. */
export function readSource({ form }: OptionSource, value: Value, product: Product, context: Context): Reading {
  if (isEmpty(value)) return combine([]);
  if (typeof form === 'object')
    return { options: [{ name: form.option, at: value, value, appends: false, isArgument: false }], complete: true };
  if (form === 'arguments')
    return value.kind === 'string' ? { options: argumentsIn(value, product), complete: true } : NOTHING_SEEN;
  if (form === 'yaml') return readYaml(value, context, false);
  // One entry may be spread over several lines.
  const { options, complete } = combine(itemsOf(value).map((line) => readYaml(line, context, true)));
  return { complete, options: complete ? options : options.filter((option) => !isEmpty(option.value)) };
}

/** The variables whose name alone says that they hold the product's options. */
function tellingSources({ playbooks, name }: Product): OptionSource[] {
  return playbooks
    .flatMap(({ sources }) => sources)
    .filter(
      ({ variable, form }) =>
        typeof form === 'string' &&
        form !== 'arguments' &&
        (variable.includes(name) || variable.endsWith('_config_yaml')),
    );
}

const variablePattern = memoize(
  (product: Product) =>
    new RegExp(
      `^ {0,40}(${tellingSources(product)
        .map(({ variable }) => variable)
        .join('|')}):`,
      'm',
    ),
);

export function holdsOptionVariables(file: SourceFile, product: Product): boolean {
  return (
    !file.derivation &&
    /\.ya?ml$/.test(file.path) &&
    (file.text.includes(product.name) || file.text.includes('_config_yaml')) &&
    variablePattern(product).test(file.text)
  );
}

/** Options in a playbook, a role or variables that no host is known for. Each variable is judged alone. */
export function readLooseVariables(file: SourceFile, product: Product, context: Context): NodeConfig[] {
  const sources = new Map(tellingSources(product).map((source) => [source.variable, source]));
  const nodes: NodeConfig[] = [];
  for (const document of parseYaml(file, 'ansible').documents) {
    walk(withUnknowns(document), (value, entry) => {
      const source = entry?.value === value ? sources.get(String(entry.key.value)) : undefined;
      // Roles of the owner's use the same names for a host, a switch or a group.
      const isText = value.kind === 'string' && source?.variable.endsWith('_yaml');
      if (!source || (value.kind !== 'map' && value.kind !== 'list' && !isText)) return;
      const { options } = readSource(source, value, product, context);
      if (!options.some(({ name }) => name.includes('-') || name === 'disable' || name === 'cni')) return;
      context.checked(file.path, `${product.title} variables`);
      nodes.push(
        configure({
          product,
          productCertain: true,
          name: nameOf(file.path),
          at: entry?.key ?? value,
          role: source.role,
          roleCertain: false,
          options,
          complete: false,
          managed: true,
          version: UNKNOWN,
        }),
      );
    });
  }
  return nodes;
}
