import { defineRule, type Reporter } from '../../../core/rule.js';
import { keyNear, textAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import type { MapValue, Value } from '../../../core/value.js';
import { kindOf, quote } from '../../../core/wording.js';
import { idOf, kindOfDocument } from '../config/config.js';
import { operationsOf } from '../config/patch.js';
import { patchWith } from '../example.js';
import { patches } from '../projects.js';
import type { Pin } from '../releases.js';
import { isDeletion, kinds, MAIN, shapeOfKind } from '../shapes.js';
import { proposal, refused, reporterBefore, reporterOfUnknown } from './wording.js';

function checkHeader(document: MapValue, release: Pin | undefined, report: Reporter): void {
  const kind = kindOfDocument(document);
  const at = document.entries.get('kind')?.value ?? keyNear(document);
  const hasVersion = document.entries.has('apiVersion');
  const shape = shapeOfKind(kind);
  const version = textAt(document, 'apiVersion');
  if (hasVersion === (kind === MAIN)) {
    const missing = hasVersion ? 'kind' : 'apiVersion';
    const help = `${refused(`missing ${missing}`)} A document has both "apiVersion: v1alpha1" and a kind, or else machine and cluster alone.`;
    report({ at, message: `The document has no ${missing}`, help, identity: `${kind} ${missing}` });
  } else if (!shape) {
    const meant = didYouMean(kind, Object.keys(kinds()));
    const { hint, fix } = proposal(at, kind, meant);
    const help = refused('not registered') + hint;
    reporterOfUnknown(
      release,
      report,
      meant !== undefined,
    )({ at, message: `Talos has no document of the kind ${quote(kind)}`, help, fix, identity: kind });
  } else if (version && version.value !== MAIN) {
    const help = `${refused('not registered')} Write "apiVersion: v1alpha1".`;
    reporterOfUnknown(
      release,
      report,
      !/^v\d\w*$/.test(version.value),
    )({ at: version, message: `${kind} has no apiVersion ${quote(version.value)}`, help, identity: `${kind} version` });
  } else if (!isDeletion(document)) {
    const help = `${refused('not registered')} Upgrade Talos first, or use the setting's older form.`;
    reporterBefore(
      release,
      report,
      shape,
    )({ at, message: `${kind} exists only from Talos ${shape.since ?? ''}`, help, identity: kind });
  }
}

function reportStray(item: Value, expected: string, report: Reporter): void {
  const isReference = item.kind === 'string' && item.value.startsWith('@');
  report({
    at: item,
    message: isReference
      ? 'A patch file is named inside another patch'
      : `This part of the patch is ${kindOf(item)}, but must be ${expected}`,
    help: `The patch cannot be loaded ("missing kind", "expected a mapping node").${isReference ? ' Indent the line as far as the other items of patches.' : ''}`,
    identity: 'stray',
  });
}

export default defineRule({
  id: 'talos/document',
  on: patches,
  severity: 'error',
  summary: 'Each document of a patch is of a kind that Talos knows, and occurs once in its file.',
  example: {
    wrong: patchWith('apiVersion: v1alpha1', 'kind: TimeSynConfig', 'ntp: { servers: [ntp.example] }'),
    right: patchWith('apiVersion: v1alpha1', 'kind: TimeSyncConfig', 'ntp: { servers: [ntp.example] }'),
  },
  check({ patch, release, tool }, report) {
    const operations = operationsOf(patch);
    const seen = new Map<string, Value>();
    for (const part of operations ?? patch.roots) {
      if (part.kind !== 'map') {
        if (patch.isComplete && part.kind !== 'unknown')
          reportStray(part, operations ? 'an operation' : 'a mapping', report);
        continue;
      }
      if (operations) continue;
      checkHeader(part, release, report);
      const id = idOf(part);
      const first = seen.get(id);
      seen.set(id, first ?? part);
      // TOPF loads each document as a patch of its own.
      if (!first || !patch.isComplete || tool === 'TOPF' || isDeletion(first) || isDeletion(part) || /\$\(|<%/.test(id))
        continue;
      report({
        at: keyNear(part, 'name'),
        message: `The file has a second document ${id === MAIN ? 'with machine or cluster' : quote(id)}`,
        help: `${refused('duplicate document')} Join the two, or give each a file.`,
        related: [{ at: keyNear(first, 'name'), message: 'the first' }],
        // A tool that we do not know may split the file first.
        severity: tool === undefined ? 'warning' : 'error',
        identity: id,
      });
    }
  },
});
