import { listOf, quote } from '../../../../core/wording.js';
import type { Build } from '../../release/tables.js';
import { asText } from '../../settings.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { usageOf } from './usage.js';
import { writtenSettings } from './written.js';

const NAMES = ['kube_network_plugin', 'kube_proxy_mode'];

export default defineAssertion({
  id: 'kubespray/unsupported-choice',
  summary: 'The network plugin and the proxy mode are ones that this release of Kubespray has.',
  example: withVariables('kube_network_plugin: weave', 'kube_network_plugin: calico', '2.30.0'),
  *failures(cluster) {
    const { release } = cluster;
    for (const { fact } of writtenSettings(cluster).filter(({ fact }) => NAMES.includes(fact.name))) {
      const { name } = fact;
      const value = asText(fact.value) ?? '';
      const offers = (build: Build): boolean => build.valuesOf('choices', name).includes(value);
      const offering = release.tables.tags.filter(offers);
      const [oldest, newest, own] = [offering[0], offering.at(-1), release.builds[0]];
      // A value that no release has is kubespray/invalid-value's.
      if (!oldest || !newest || !own) continue;
      const isGone = own.index > newest.index;
      const choices = listOf(own.valuesOf('choices', name), 'or', Infinity);
      yield {
        causes: [fact],
        fails: (build) => !offers(build),
        isSkippable: usageOf(name).outcome === 'skippable' && !release.does('always-checks-plugin'),
        message: `${name} is ${quote(value)}, which Kubespray has only ${isGone ? `up to ${newest.minor}` : `from ${oldest.minor}`}`,
        help: `${usageOf(name).symptom} Choose ${choices}, or use another release.`,
      };
    }
  },
});
