import { defineRule } from '../../../core/rule.js';
import { itemsAt, stringAt, valueAt, type StringValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { appTemplates } from '../../helm/app-template.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { objectSets } from '../../object-sets.js';
import { containersOf, podTemplateOf } from '../../objects.js';
import { valuesAt } from '../paths.js';

const FLAG_AND_VALUE = /^(--[a-z][\w.-]*) +[^\s=][^\n]*$/;
/** What follows a shell, or a flag for more flags, is split again. */
const SPLITS_THE_REST = /(?:^|[/.])(?:ba|da|a|z)?sh$|^-\w*c$|^--[\w-]*(?:args?|opts?|options?|flags?)$/i;
/** These join their arguments into lines of their configuration. */
const READS_LINES = /redis|valkey|keydb/;

function joinedArgumentsOf(container: Value): StringValue[] {
  const words = ['command', 'args'].flatMap((key) => itemsAt(container, key)).filter((word) => word.kind === 'string');
  const end = words.findIndex(({ value }) => SPLITS_THE_REST.test(value));
  const joined = words.slice(0, end < 0 ? undefined : end).filter(({ value }) => FLAG_AND_VALUE.test(value));
  const image = stringAt(container, 'image') ?? stringAt(container, 'image', 'repository');
  return READS_LINES.test(image?.value ?? '') ? [] : joined;
}

const joinedArguments = defineQuery('arguments that hold a flag and its value', (db) => {
  const ofObjects = db
    .get(objectSets)
    .flatMap(({ objects }) => objects.flatMap((object) => containersOf(podTemplateOf(object))));
  const ofValues = db
    .get(appTemplates)
    .flatMap(({ values }) => valuesAt(values, 'controllers **').filter((each) => valueAt(each, 'image')));
  return [...ofObjects, ...ofValues].flatMap(joinedArgumentsOf);
});

export default defineRule({
  id: 'kubernetes/joined-argument',
  on: joinedArguments,
  severity: 'warning',
  summary: "A container's flag and its value are two arguments, or are joined by `=`.",
  example: {
    given: APPLIED,
    wrong: deployment(['args: [--config /etc/web.ini]']),
    right: deployment(['args: [--config, /etc/web.ini]']),
  },
  check(at, report) {
    const [, flag = ''] = FLAG_AND_VALUE.exec(at.value) ?? [];
    report({
      at,
      message: `${quote(flag)} and its value are one argument`,
      help: 'Kubernetes does not split arguments at spaces, so the program gets a flag that it does not know, unless its entrypoint splits them. Make the value an item of its own.',
      identity: flag,
    });
  },
});
