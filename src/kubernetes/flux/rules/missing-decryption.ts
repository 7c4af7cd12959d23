import { defineRule } from '../../../core/rule.js';
import { valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { isKind, markOn } from '../../gitops/objects.js';
import { BOOTSTRAPPED, kustomizationWith } from '../examples.js';
import { fluxDeliveries } from '../subjects.js';

const SECRET = `apiVersion: v1
kind: Secret
metadata:
  name: shop
  namespace: shop
stringData:
  token: ENC[AES256_GCM,data:AAAA,type:str]
sops:
  mac: ENC[AES256_GCM,data:AAAA,type:str]
`;

export default defineRule({
  id: 'flux/missing-decryption',
  on: fluxDeliveries,
  severity: 'error',
  summary: 'A Kustomization that applies a SOPS Secret has `decryption`.',
  example: {
    given: { ...BOOTSTRAPPED, 'apps/shop/secret.sops.yaml': SECRET },
    wrong: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop') },
    right: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', 'decryption:', '  provider: sops') },
  },
  check({ owner, objects, isAssumed, target }, report) {
    if (isAssumed || valueAt(owner.root, 'spec', 'decryption')) return;
    const secret = objects.find(
      (object) =>
        isKind(object, '', 'Secret') &&
        valueAt(object.written, 'sops', 'mac') !== undefined &&
        markOn(object, 'kustomize.toolkit.fluxcd.io/decrypt')?.toLowerCase() !== 'disabled',
    );
    if (!secret) return;
    report({
      at: owner,
      // A parent that is not in the files may add it.
      severity: target.isRooted ? 'error' : 'warning',
      message: `Kustomization ${quote(owner.name ?? '')} applies a Secret that SOPS encrypted, but has no "decryption"`,
      help: 'Flux would stop with "is SOPS encrypted, configuring decryption is required". Add "decryption" with "provider: sops" and the Secret that holds the key.',
      related: [{ at: secret, message: 'The encrypted Secret' }],
      identity: owner.name ?? '',
    });
  },
});
