import type { Rule } from '../../../finding/rule.js';
import apiVersion from './api-version.js';
import componentMismatch from './component-mismatch.js';
import criSocket from './cri-socket.js';
import discovery from './discovery.js';
import document from './document.js';
import duplicateKey from './duplicate-key.js';
import endpoint from './endpoint.js';
import etcd from './etcd.js';
import extraArgs from './extra-args.js';
import extraVolume from './extra-volume.js';
import featureGate from './feature-gate.js';
import invalidValue from './invalid-value.js';
import noStableEndpoint from './no-stable-endpoint.js';
import subnet from './subnet.js';
import unknownKey from './unknown-key.js';
import wrongType from './wrong-type.js';

export const rules: readonly Rule[] = [
  apiVersion,
  componentMismatch,
  criSocket,
  discovery,
  document,
  duplicateKey,
  endpoint,
  etcd,
  extraArgs,
  extraVolume,
  featureGate,
  invalidValue,
  noStableEndpoint,
  subnet,
  unknownKey,
  wrongType,
];
