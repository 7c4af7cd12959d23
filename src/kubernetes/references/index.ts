import type { System } from '../../repo/system.js';
import cronSchedule from './rules/cron-schedule.js';
import ingressClass from './rules/ingress-class.js';
import ingressConflict from './rules/ingress-conflict.js';
import joinedArgument from './rules/joined-argument.js';
import jsonPointer, { filesWithWrongPointers } from './rules/json-pointer.js';
import missingKey from './rules/missing-key.js';
import missingPort from './rules/missing-port.js';
import misspeltAnnotation from './rules/misspelt-annotation.js';
import mountWithoutVolume from './rules/mount-without-volume.js';
import objectStillNamed from './rules/object-still-named.js';
import oddNamespace from './rules/odd-namespace.js';
import refusedSpec from './rules/refused-spec.js';
import repeatedName from './rules/repeated-name.js';
import roleRule from './rules/role-rule.js';
import selectorMismatch from './rules/selector-mismatch.js';
import serviceAddress from './rules/service-address.js';
import serviceMissesPods from './rules/service-misses-pods.js';
import strayEndpoints from './rules/stray-endpoints.js';
import tlsHost from './rules/tls-host.js';
import traefikMiddleware from './rules/traefik-middleware.js';
import undefinedNamespace from './rules/undefined-namespace.js';
import undefinedObject from './rules/undefined-object.js';
import wrongReference from './rules/wrong-reference.js';
import { valuesFileReferences } from './values-files.js';

export const objectReferences: System = {
  name: 'kubernetes-references',
  rules: [
    cronSchedule,
    ingressClass,
    ingressConflict,
    joinedArgument,
    jsonPointer,
    missingKey,
    missingPort,
    misspeltAnnotation,
    mountWithoutVolume,
    objectStillNamed,
    oddNamespace,
    refusedSpec,
    repeatedName,
    roleRule,
    selectorMismatch,
    serviceAddress,
    serviceMissesPods,
    strayEndpoints,
    tlsHost,
    traefikMiddleware,
    undefinedNamespace,
    undefinedObject,
    wrongReference,
  ],
  reads: [filesWithWrongPointers, valuesFileReferences],
};
