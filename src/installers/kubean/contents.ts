import { accounted } from '../../ansible/discovery/registry.js';
import { detailsOf, inventoryFromDocument, type Inventory } from '../../ansible/index.js';
import { classify } from '../../core/classify.js';
import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import { fromPlain, stringAt, type Value } from '../../core/value.js';
import { problems } from '../../formats/problem.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import type { Manifest } from '../../kubernetes/index.js';
import { listSkipped } from '../../repo/listing.js';
import { notePlaceholders } from '../../repo/placeholders.js';
import type { Db } from '../../workspace/query.js';
import { HOSTS_KEY, VARIABLES_KEY } from './model.js';

/** Marks of a tool that fills the text in before it is applied: Go templates, Jinja's tags, a whole line from the shell. */
const FILLED_IN_LATER = /\{\{-|\{\{ ?[.$]|^ *(?:\{%|\$\{)/m;

function documentIn(configMap: Manifest, key: string, db: Db): SourceFile | undefined {
  const text = stringAt(configMap.written, 'data', key);
  if (!text) return undefined;
  const { path, derivation } = text.file;
  const isTemplate = !derivation && /(^|\/)templates\//.test(path) && text.value.includes('{{');
  if (isTemplate || FILLED_IN_LATER.test(text.value) || classify(text.value) === 'encrypted') {
    listSkipped(db, path, `its ${key} is a template or is encrypted`);
    return undefined;
  }
  return embeddedDocument(text, key);
}

/** Reads what kubean's ConfigMaps hold, each once, and reports what is wrong with the text. */
export function contentsFor(db: Db): {
  readonly hostsIn: (configMap: Manifest) => Inventory | undefined;
  readonly variablesIn: (configMap: Manifest) => Value | undefined;
} {
  return {
    hostsIn: memoize((configMap) => {
      const document = documentIn(configMap, HOSTS_KEY, db);
      if (!document) return undefined;
      const inventory = accounted(db, inventoryFromDocument(document, configMap.name ?? HOSTS_KEY));
      if (!inventory.rejected)
        for (const { name, value } of detailsOf(inventory).allDefinitions()) notePlaceholders(db, value, name);
      return inventory;
    }),
    variablesIn: memoize((configMap) => {
      const document = documentIn(configMap, VARIABLES_KEY, db);
      if (!document) return undefined;
      const parsed = parseYaml(document, 'ansible');
      for (const problem of parsed.problems) db.note(problems, problem);
      if (parsed.problems.length > 0) return undefined;
      const variables = parsed.documents[0] ?? fromPlain(null, configMap.at);
      notePlaceholders(db, variables);
      return variables;
    }),
  };
}
