import { stringValue } from '../../core/make-value.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, type StringValue, type Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { FREE_TEXT, listed, textArgument } from './actions.js';
import type { Action, Task } from './model.js';
import { findForTask, withoutKnownFolder } from './search.js';

const KUBECTL = /^[^|]{0,200}\bkubectl\b[^|]{0,200}\b(?:apply|create)\b/;
const TEMPLATE_LOOKUP = /\blookup\( *['"](?:ansible\.builtin\.)?template['"], *['"]([^'"]+)['"] *\)/;

/** The names of the templates that a task renders: `template`'s source, what `k8s` applies, or what is piped to kubectl. */
export function templateSources(task: Action): StringValue[] {
  let names: (StringValue | undefined)[] = [];
  if (task.module === 'template') names = [textArgument(task, 'src')];
  const input = textArgument(task, 'stdin');
  if (input && KUBECTL.test(textArgument(task, FREE_TEXT, 'cmd')?.value ?? '') && !input.value.includes('|')) {
    const lookedUp = TEMPLATE_LOOKUP.exec(input.value)?.[1];
    if (lookedUp) names = [stringValue(input, lookedUp)];
  }
  if (task.module === 'k8s') {
    const definition = textArgument(task, 'definition', 'resource_definition');
    const lookedUp = definition && TEMPLATE_LOOKUP.exec(definition.value)?.[1];
    // An entry with more than a path changes the delimiters or the white space.
    names = listed(task.args.get('template')).map((item) =>
      item.kind === 'map' && item.entries.size === 1 ? stringAt(item, 'path') : stringAt(item),
    );
    if (lookedUp) names.push(stringValue(definition, lookedUp));
  }
  return names
    .filter((name) => name !== undefined)
    .map((name) =>
      withoutKnownFolder(name.value) === name.value ? name : stringValue(name, withoutKnownFolder(name.value)),
    );
}

export function findTemplate(db: Db, task: Task, name: Value): SourceFile | undefined {
  const reference = findForTask(db, task, 'template', name);
  return reference.state === 'found' ? reference.target : undefined;
}
