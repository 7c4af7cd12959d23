import { isUnfilled } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { resourceWith } from '../examples.js';
import { nativeBgpIn } from '../install.js';
import { REFUSAL } from '../model.js';
import { sites } from '../resources.js';

const peerWith = (profile: string): string =>
  resourceWith('BGPPeer', 'router', [
    'myASN: 64512',
    'peerASN: 64513',
    'peerAddress: 192.168.10.1',
    `bfdProfile: ${profile}`,
  ]);

export default defineRule({
  id: 'metallb/bfd-profile',
  on: sites,
  severity: 'warning',
  summary: "A BGP peer's BFD profile exists, and MetalLB runs with FRR, which BFD needs.",
  example: {
    given: { 'bfd.yaml': resourceWith('BFDProfile', 'quick', ['receiveInterval: 300']) },
    wrong: { 'peer.yaml': peerWith('quikc') },
    right: { 'peer.yaml': peerWith('quick') },
  },
  check({ resources, targets }, report) {
    const profiles = resources.filter(({ kind }) => kind === 'BFDProfile').map(({ name }) => name);
    for (const { root } of resources.filter(({ kind, isPatched }) => kind === 'BGPPeer' && !isPatched)) {
      const at = stringAt(root, 'spec', 'bfdProfile');
      if (!at?.value || isUnfilled(at.value, 'name')) continue;
      const native = targets.map(nativeBgpIn).find((place) => place !== undefined);
      const meant = didYouMean(
        at.value,
        profiles.filter((name) => name !== undefined),
      );
      const isAllKnown =
        targets.some(({ tool, gaps }) => tool !== 'kustomize' && gaps.length === 0) && !profiles.includes(undefined);
      if (native)
        report({
          at,
          message: 'This peer has a BFD profile, but MetalLB is installed without FRR',
          help: `${REFUSAL.resource} Its native BGP has no BFD. Turn FRR on, or remove the profile.`,
          related: [{ at: native, message: 'FRR is off' }],
          identity: 'native',
        });
      else if (meant !== undefined || (isAllKnown && !profiles.includes(at.value)))
        report({
          at,
          message: `There is no BFDProfile called ${quote(at.value)}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
          help: 'MetalLB logs "referencing non existing bfd profile" and does not load the configuration.',
          fix: meant ? replaceWithin(at, at.value, meant, 'unsafe') : undefined,
          identity: at.value,
        });
    }
  },
});
