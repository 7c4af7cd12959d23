import { defineRule, type ExampleFiles } from '../../core/rule.js';
import { chartAt, valuesWith } from '../../kubernetes/helm/examples.js';
import { defineQuery } from '../../workspace/query.js';
import { bundledParts, ownPlugins } from '../add-ons.js';
import { clusters } from '../assemble.js';
import { attachedTo } from '../attachment.js';
import { inventoryOf } from '../inventories.js';
import { oneNode } from './example.js';

const withPlugin = (name: string): ExampleFiles => oneNode(`network:\n  plugin: ${name}\n`);

/** Plays that install a plugin may build a cluster of their own, which an installer's file elsewhere does not describe. */
const clustersWithPlugin = defineQuery('clusters with their own network plugin', (db) =>
  db.get(clusters).flatMap((cluster) => {
    const own = attachedTo(cluster, ownPlugins).find(
      ({ isFromPlay }) =>
        !isFromPlay || !cluster.network.plugin.known || !cluster.network.plugin.isDefault || inventoryOf(cluster, db),
    );
    return own ? { cluster, own } : [];
  }),
);

export default defineRule({
  id: 'cluster/two-plugins',
  on: clustersWithPlugin,
  severity: 'warning',
  summary: "A cluster that gets a network plugin as an add-on has the installer's own turned off.",
  example: {
    given: { ...chartAt('cilium', '1.18.2'), ...valuesWith('ipam:', '  mode: kubernetes') },
    wrong: withPlugin('canal'),
    right: withPlugin('none'),
  },
  check({ cluster, own }, report) {
    const { bundledPlugin, plugin } = cluster.network;
    if (!bundledPlugin?.known || !plugin.known) return;
    const related = [{ at: own.at, message: `${own.name} is installed here` }];
    const policies = attachedTo(cluster, bundledParts).find(({ does }) => does === 'network-policy');
    // An add-on of the same name takes over from the installer's copy.
    if (bundledPlugin.value && !plugin.value.includes(own.name.toLowerCase()))
      report({
        at: plugin,
        message: `${own.name} is installed, but the installer also deploys ${plugin.value}${plugin.isDefault ? ', its default' : ''}`,
        help: `Each node uses whichever CNI configuration comes first, so pods end up on two networks and cannot reach each other. Turn the installer's plugin off with ${plugin.name}.`,
        related,
        identity: own.name,
      });
    else if (!bundledPlugin.value && policies)
      report({
        at: bundledPlugin,
        severity: 'notice',
        message: `${own.name} is installed, but ${policies.name} still runs`,
        help: `Both enforce each NetworkPolicy, and can disagree. ${policies.remedy}`,
        related,
        identity: `${own.name} policies`,
      });
  },
});
