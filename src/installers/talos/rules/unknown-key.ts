import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { kindOfDocument } from '../config/config.js';
import { documentsOf, placesOf } from '../config/patch.js';
import { patchWith } from '../example.js';
import { patches } from '../projects.js';
import { ANY, homesOf, MAIN, shapeOfKind } from '../shapes.js';
import { proposal, refused, reporterBefore, reporterOfUnknown } from './wording.js';

const STOPS = refused('unknown keys found during decoding');
const MOST_HOMES = 3;

export default defineRule({
  id: 'talos/unknown-key',
  on: patches,
  severity: 'error',
  summary: 'Each key of a machine configuration or patch is one that the Talos release knows.',
  example: {
    wrong: patchWith('machine:', '  kubelet:', '    nodeIp:', '      validSubnets: [10.0.0.0/24]'),
    right: patchWith('machine:', '  kubelet:', '    nodeIP:', '      validSubnets: [10.0.0.0/24]'),
  },
  check({ patch, release }, report) {
    for (const document of documentsOf(patch)) {
      const kind = kindOfDocument(document);
      for (const { shape, path, owner } of placesOf(document)) {
        if (!owner) continue;
        const { key: at } = owner.entry;
        const key = path.at(-1) ?? '';
        const identity = [kind, ...path].join('.');
        const section = [...(kind === MAIN ? [] : [kind]), ...path.slice(0, -1)].join('.') || 'a machine configuration';
        if (shape) {
          const message = `${section} has ${quote(key)} only from Talos ${shape.since ?? ''}`;
          const help = `${STOPS} Upgrade Talos first, or remove the key.`;
          if (owner.shape.type === 'keys') reporterBefore(release, report, shape)({ at, message, help, identity });
          continue;
        }
        const meant = didYouMean(key, Object.keys(owner.shape.keys ?? {}));
        const homes = meant === undefined ? homesOf(shapeOfKind(kind) ?? ANY, key) : [];
        const { hint, fix } = proposal(at, key, meant);
        const where = listOf(
          homes.map((home) => (home === '' ? 'the top level' : home)),
          'or',
        );
        const advice =
          key === '$patch'
            ? ' Talos knows only "$patch: delete".'
            : homes.length > 0 && homes.length <= MOST_HOMES
              ? ` It belongs under ${where}: check its indentation.`
              : hint;
        const isSure = meant !== undefined || homes.length > 0 || key === '$patch';
        reporterOfUnknown(
          release,
          report,
          isSure,
        )({ at, message: `${section} has no key ${quote(key)}`, help: STOPS + advice, fix, identity });
      }
    }
  },
});
