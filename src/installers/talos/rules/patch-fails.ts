import { defineRule } from '../../../core/rule.js';
import { compareMinors } from '../../../core/version.js';
import type { Failure } from '../config/apply.js';
import { operationsOf } from '../config/patch.js';
import { patchWith, talconfigFor } from '../example.js';
import { projects } from '../projects.js';
import { givenAt } from './wording.js';

const AS_STRATEGIC = 'Write it as a strategic merge patch, with "$patch: delete" to remove a key.';
const SEVERAL = `It stops with "JSON6902 patches are not supported for multi-document machine configuration". ${AS_STRATEGIC}`;
const HELP: Readonly<Partial<Record<Failure['cause'], string>>> = {
  'several-documents': SEVERAL,
  operation:
    'It stops with "failure applying rfc6902 patches". A section must exist before a key is added to it, and workers have no apiServer, etcd or proxy.',
  deletion:
    'It stops with "lookup failed". Remove the deletion, or give the patch only to the nodes that have the key: workers have no apiServer, etcd or proxy.',
};

export default defineRule({
  id: 'talos/patch-fails',
  on: projects,
  severity: 'error',
  summary: 'Each patch can be applied to the configuration that it is given to.',
  example: {
    given: talconfigFor('controlPlane'),
    wrong: patchWith('- op: remove', '  path: /cluster/apiServer/admissionControl'),
    right: patchWith('cluster:', '  apiServer:', '    admissionControl:', '      $$patch: delete'),
  },
  check({ machines, toolFile }, report) {
    for (const machine of machines) {
      const { failure, generated, layers, release } = machine;
      const json = layers.flatMap(({ patch }) => operationsOf(patch)?.slice(0, 1) ?? []);
      if (toolFile?.tool === 'TOPF' && json.length > 0) {
        for (const at of json)
          report({
            at,
            message: 'TOPF takes no JSON patch',
            help: `It stops with "looks like a JSON patch". ${AS_STRATEGIC}`,
            identity: 'topf',
          });
      } else if (failure?.cause === 'several-documents') {
        for (const at of json.slice(
          Math.max(
            json.findIndex((each) => each === failure.at),
            0,
          ),
        ))
          report({ at, message: `The patch fails: ${failure.why}`, help: SEVERAL, identity: failure.cause });
      } else if (failure) {
        const { at, why, cause, step = '' } = failure;
        const related = givenAt(machine, at, `given to a ${machine.role ?? 'machine'} here`);
        report({ at, message: `The patch fails: ${why}`, help: HELP[cause], related, identity: `${cause} ${step}` });
      } else if (
        generated &&
        generated.contract === undefined &&
        json[0] &&
        release &&
        compareMinors(release.version, '1.12') >= 0
      ) {
        const help = `${SEVERAL} The files do not show which release the configuration is generated for.`;
        report({
          at: json[0],
          severity: 'warning',
          message: 'A JSON patch fails on a configuration made for Talos 1.12 or later',
          help,
          identity: 'several-documents',
        });
      }
      if (generated?.contract === undefined || compareMinors(generated.contract, '1.12') < 0) continue;
      for (const { patch, at } of layers.filter(
        (each) => !each.isImplied && each.patch.isComplete && each.patch.roots.length === 0,
      ))
        report({
          at,
          severity: 'warning',
          message: 'The patch holds nothing but comments',
          help: 'Talos takes it for a JSON patch, which fails from 1.12 ("JSON6902 patches are not supported"). Take it off the list.',
          identity: `empty ${patch.at.file.path}`,
        });
    }
  },
});
