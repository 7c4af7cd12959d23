import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import type { Entry } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { talconfigWith } from '../example.js';
import { toolFiles } from '../projects.js';
import { homesOf, placesIn } from '../shapes.js';
import { proposal } from './wording.js';

function holdsAnchor(entry: Entry): boolean {
  return (
    entry.anchored === true || /^(?:x-|[._])/.test(String(entry.key.value)) || /[-:] +&\w/.test(textOf(entry.value))
  );
}

export default defineRule({
  id: 'talos/ignored-key',
  on: toolFiles,
  severity: 'error',
  summary: 'Each key of a talconfig or a TOPF file is one that the tool reads in that place.',
  example: {
    wrong: talconfigWith('clusterPodNet: [10.42.0.0/16]'),
    right: talconfigWith('clusterPodNets: [10.42.0.0/16]'),
  },
  check({ tool, root, shape: whole }, report) {
    const foreign = new Set<string>();
    for (const { shape, path, owner } of placesIn(root, whole)) {
      if (shape || !owner || (path.length === 1 && holdsAnchor(owner.entry))) continue;
      const { key: at } = owner.entry;
      const key = path.at(-1) ?? '';
      const meant = didYouMean(key, Object.keys(owner.shape.keys ?? {}));
      const homes = homesOf(whole, key)
        .filter((home) => !home.includes('.'))
        .map((home) => home || 'the top level');
      const isMistake = meant !== undefined || homes.length > 0;
      // A key that the tool never had is usually copied to every node.
      if (!isMistake && foreign.has(path.join('.'))) continue;
      foreign.add(path.join('.'));
      const { hint, fix } = proposal(at, key, meant);
      report({
        at,
        severity: isMistake ? 'error' : 'warning',
        message: `${tool} has no key ${quote(key)} ${path.length > 1 ? `under ${path.slice(0, -1).join('.')}` : 'at the top level'}`,
        help: `It silently drops the key, so the setting never reaches a node.${hint || (homes.length > 0 ? ` It belongs under ${listOf(homes, 'or')}.` : '')}`,
        fix,
        identity: path.join('.'),
      });
    }
  },
});
