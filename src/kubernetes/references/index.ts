import type { System } from '../../repo/system.js';
import ingressConflict from './rules/ingress-conflict.js';
import missingKey from './rules/missing-key.js';
import missingPort from './rules/missing-port.js';
import mountWithoutVolume from './rules/mount-without-volume.js';
import objectStillNamed from './rules/object-still-named.js';
import refusedSpec from './rules/refused-spec.js';
import repeatedName from './rules/repeated-name.js';
import selectorMismatch from './rules/selector-mismatch.js';
import serviceMissesPods from './rules/service-misses-pods.js';
import strayEndpoints from './rules/stray-endpoints.js';
import tlsHost from './rules/tls-host.js';
import undefinedNamespace from './rules/undefined-namespace.js';
import wrongReference from './rules/wrong-reference.js';
import { valuesFileReferences } from './values-files.js';

export const objectReferences: System = {
  name: 'kubernetes-references',
  rules: [
    ingressConflict,
    missingKey,
    missingPort,
    mountWithoutVolume,
    objectStillNamed,
    refusedSpec,
    repeatedName,
    selectorMismatch,
    serviceMissesPods,
    strayEndpoints,
    tlsHost,
    undefinedNamespace,
    wrongReference,
  ],
  reads: [valuesFileReferences],
};
