import { parseAddress } from '../../../core/addresses.js';
import { isUnfilled } from '../../../core/classify.js';
import { groupBy } from '../../../core/collections.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { textsAt } from '../../../core/settings.js';
import { isFullVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { hostFault } from '../../../kubernetes/components/index.js';
import { textsOf, valuesAt } from '../config/config.js';
import { talconfigWith } from '../example.js';
import { toolFiles } from '../projects.js';
import type { ToolFile } from '../sources/project.js';
import { TOPF_ROLES } from '../sources/topf.js';

type Demand = readonly [paths: readonly string[], holds: (text: string) => boolean, expected: string];

const ofNodeOrRole = (path: string): string[] =>
  ['nodes.*', 'controlPlane', 'worker'].map((owner) => `${owner}.${path}`);

const DEMANDS: Readonly<Record<ToolFile['tool'], readonly Demand[]>> = {
  talhelper: [
    [['talosVersion'], (text) => isFullVersion(text, 'optional', /^(?:[-+].*)?$/), 'a whole version, such as v1.12.6'],
    [
      ['nodes.*.hostname'],
      (text) => /^[a-z\d][a-z\d.-]*$/i.test(text),
      'a host name of letters, digits, hyphens and dots',
    ],
    [
      ['nodes.*.ipAddress'],
      (text) => text.split(',').every((each) => !hostFault(each.trim())),
      'an IP address or a name, or a list of them',
    ],
    [
      ofNodeOrRole('talosImageURL'),
      (text) => !/[:@][^/]*$/.test(text),
      'an image without a tag: talhelper adds talosVersion',
    ],
  ],
  TOPF: [
    [['nodes.*.role'], (text) => TOPF_ROLES.includes(text), 'control-plane or worker'],
    [['nodes.*.ip'], (text) => parseAddress(text) !== undefined, 'an IP address'],
  ],
};

const withImage = (image: string): ExampleFiles => talconfigWith('worker:', `  talosImageURL: ${image}`);

export default defineRule({
  id: 'talos/tool-value',
  on: toolFiles,
  severity: 'error',
  summary: 'The values of a talconfig or a TOPF file are ones that the tool accepts.',
  example: {
    wrong: withImage('ghcr.io/siderolabs/installer:v1.12.6'),
    right: withImage('ghcr.io/siderolabs/installer'),
  },
  check({ tool, root }, report) {
    if (root.kind !== 'map') return;
    const help = `${tool} refuses the file, and makes no configuration.`;
    for (const [paths, holds, expected] of DEMANDS[tool])
      for (const { at, name, value } of textsOf([root], ...paths))
        if (!holds(value) && !isUnfilled(value, 'name'))
          report({
            at,
            message: `${name} is ${quote(value)}, but must be ${expected}`,
            help,
            identity: `${name} ${value}`,
          });
    for (const list of valuesAt([root], ...ofNodeOrRole('schematic.customization.systemExtensions')))
      for (const [name, [first, second]] of groupBy(textsAt(list, 'officialExtensions'), ({ value }) => value))
        if (second)
          report({
            at: second,
            message: `The extension ${quote(name)} is listed twice`,
            help,
            related: [{ at: first, message: 'the first' }],
            identity: name,
          });
  },
});
