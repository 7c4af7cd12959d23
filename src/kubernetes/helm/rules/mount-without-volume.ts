import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { itemsAt, stringAt, type StringValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { isStandIn } from '../../shapes/formats.js';
import { chartAt, valuesWith } from '../examples.js';
import { sectionsOf } from '../settings.js';
import { allValues } from '../values-files.js';

const VOLUMES = /^(?:extra|additional)Volumes$/;

const namesAt = (map: Value, key: string): StringValue[] =>
  itemsAt(map, key).flatMap((item) => stringAt(item, 'name') ?? []);

const mounting = (name: string): ExampleFiles =>
  valuesWith(
    'extraVolumes:',
    '  - { name: photos, emptyDir: {} }',
    'extraVolumeMounts:',
    `  - { name: ${name}, mountPath: /photos }`,
  );

export default defineRule({
  id: 'helm/mount-without-volume',
  on: allValues,
  severity: 'warning',
  summary: "An extra mount in a chart's values has the name of its extra volume.",
  example: { given: chartAt('shop', '1.0.0'), wrong: mounting('pictures'), right: mounting('photos') },
  check({ values }, report) {
    const sections = sectionsOf(values);
    for (const { map, path } of sections)
      for (const key of [...map.entries.keys()].filter((name) => VOLUMES.test(name))) {
        const [volumes, mounts] = [namesAt(map, key), namesAt(map, key.replace(/s$/, 'Mounts'))];
        // The chart has volumes of its own, so it takes a volume that nothing mounts to show the mistake.
        const isWrittenOnce = ({ value }: StringValue): boolean =>
          !isStandIn(value) && sections.filter((each) => stringAt(each.map, 'name')?.value === value).length === 1;
        const [mount, volume] = [mounts.find(isWrittenOnce), volumes.find(isWrittenOnce)];
        if (!mount || !volume) continue;
        report({
          at: mount,
          message: `The mount ${quote(mount.value)} has no volume here, while nothing mounts ${quote(volume.value)}`,
          help: 'Unless the chart has such a volume, the API server refuses the pods with "Not found". Give both one name.',
          related: [{ at: volume, message: 'The volume' }],
          identity: [...path, mount.value].join('.'),
        });
      }
  },
});
