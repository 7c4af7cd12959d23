import { parseDuration } from '../../../core/duration.js';
import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { kindOf, quote } from '../../../core/wording.js';
import { documentsOf, placesOf } from '../config/patch.js';
import { patchWith } from '../example.js';
import { patches, toolFiles } from '../projects.js';
import { fits, placesIn, type Place, type ShapeType } from '../shapes.js';
import { defineQuery } from '../../../workspace/query.js';

const EXPECTED: Readonly<Partial<Record<ShapeType, string>>> = {
  keys: 'a mapping',
  map: 'a mapping',
  list: 'a list',
  boolean: 'true or false, without quotes',
  integer: 'a number, without quotes',
  duration: 'a duration with its unit, such as 30s',
};

const places = defineQuery('values of Talos files', (db): Place[][] => [
  ...db.get(patches).flatMap(({ patch }) => documentsOf(patch).map(placesOf)),
  ...db.get(toolFiles).map(({ root, shape }) => placesIn(root, shape)),
]);

export default defineRule({
  id: 'talos/wrong-type',
  on: places,
  severity: 'error',
  summary: 'Each value is of the kind that Talos decodes it into.',
  example: {
    wrong: patchWith('cluster:', '  allowSchedulingOnControlPlanes: "true"'),
    right: patchWith('cluster:', '  allowSchedulingOnControlPlanes: true'),
  },
  check(all, report) {
    for (const { value, shape, path, owner } of all) {
      const text = textAt(value)?.value;
      const lacksUnit = shape?.type === 'duration' && text !== undefined && parseDuration(text) === undefined;
      if (!shape || (fits(value, shape) && !lacksUnit)) continue;
      const isQuoted =
        (shape.type === 'boolean' ? /^(?:true|false)$/ : /^\d+$/).test(text ?? '') &&
        ['boolean', 'integer'].includes(shape.type);
      const subject = `${owner ? '' : 'An item of '}${quote(path.at(-1) ?? '')}`;
      report({
        at: value.kind === 'map' || value.kind === 'list' ? (owner?.entry.key ?? value) : value,
        message: `${subject} is ${kindOf(value)}, but must be ${EXPECTED[shape.type] ?? 'text'}`,
        help: 'The file cannot be loaded ("cannot unmarshal", "cannot construct"), so no configuration is made or applied.',
        fix: isQuoted && text !== undefined ? replace(value, text, 'safe') : undefined,
        identity: path.join('.'),
      });
    }
  },
});
