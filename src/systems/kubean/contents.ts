import { detailsOf, inventoryFromDocument, type Inventory } from '../../ansible/index.js';
import { findPlaceholders, placeholders } from '../../cluster/placeholders.js';
import { problems } from '../../formats/problem.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { memoize } from '../../source/collections.js';
import type { SourceFile } from '../../source/source-file.js';
import { fromPlain, stringAt, type Value } from '../../source/value.js';
import { addInventory } from '../ansible/index.js';
import type { Manifest } from '../kubernetes/index.js';
import type { Context } from '../system.js';
import { HOSTS_KEY, VARIABLES_KEY } from './model.js';

/** Marks of a tool that fills the text in before it is applied: Go templates, Jinja's tags, a whole line from the shell. */
const FILLED_IN_LATER = /\{\{-|\{\{ ?[.$]|^ *(?:\{%|\$\{)/m;

export function addPlaceholders(context: Context, root: Value, name?: string): void {
  for (const found of findPlaceholders(root, name)) context.add(placeholders, found);
}

function documentIn(configMap: Manifest, key: string, context: Context): SourceFile | undefined {
  const text = stringAt(configMap.written, 'data', key);
  if (!text) return undefined;
  const { path, derivation } = text.file;
  const isTemplate = !derivation && /(^|\/)templates\//.test(path) && text.value.includes('{{');
  if (isTemplate || FILLED_IN_LATER.test(text.value) || text.value.startsWith('ENC[')) {
    context.skipped(path, `its ${key} is a template or is encrypted`);
    return undefined;
  }
  return embeddedDocument(text, key);
}

/** Reads what kubean's ConfigMaps hold, each once, and reports what is wrong with the text. */
export function contentsFor(context: Context): {
  readonly hostsIn: (configMap: Manifest) => Inventory | undefined;
  readonly variablesIn: (configMap: Manifest) => Value | undefined;
} {
  return {
    hostsIn: memoize((configMap) => {
      const document = documentIn(configMap, HOSTS_KEY, context);
      if (!document) return undefined;
      const inventory = inventoryFromDocument(document, configMap.name ?? HOSTS_KEY);
      addInventory(context, inventory);
      if (inventory.rejected) return undefined;
      for (const { name, value } of detailsOf(inventory).allDefinitions()) addPlaceholders(context, value, name);
      return inventory;
    }),
    variablesIn: memoize((configMap) => {
      const document = documentIn(configMap, VARIABLES_KEY, context);
      if (!document) return undefined;
      const parsed = parseYaml(document, 'ansible');
      for (const problem of parsed.problems) context.add(problems, problem);
      if (parsed.problems.length > 0) return undefined;
      const variables = parsed.documents[0] ?? fromPlain(null, configMap.at);
      addPlaceholders(context, variables);
      return variables;
    }),
  };
}
