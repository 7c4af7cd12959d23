import { readsInValue } from '../../../../ansible/playbooks/reads.js';
import { isTemplated } from '../../../../ansible/templating/index.js';
import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';
import { lifetimeOf } from './lifetime.js';

/** Every install evaluates these; Ansible never looks at a variable that no task comes to. */
const ALWAYS_READ = /^kube(adm|let|ctl)_download_url$/;
const url = (version: string): string => `kubeadm_download_url: "https://mirror.example.com/{{ ${version} }}/kubeadm"`;

export default defineRule({
  id: 'kubespray/removed-reference',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'No value refers to a variable that the release in use no longer defines.',
  example: withVariables(url('kubeadm_version'), url('kube_version'), '2.26.0'),
  check({ definitions, release }, report) {
    for (const [{ name, value }, settings] of definitions) {
      if (!isTemplated(value) || !release.every((build) => build.reads(name))) continue;
      for (const read of readsInValue(value)) {
        const { last, next } = lifetimeOf(release, read.name) ?? {};
        if (read.optional || next || !last?.lists('settable', read.name) || !settings.leavesAlone(read.name)) continue;
        report(
          release.judge(
            {
              at: read,
              message: `${name} refers to ${read.name}, which ${release.name} no longer defines`,
              help: `The last release that does is ${last.follows}. A task that needs ${name} fails with "'${read.name}' is undefined". Define it yourself, or write the value as the sample of this release does.`,
              identity: `${name} ${read.name}`,
            },
            (build) => ALWAYS_READ.test(name) && !build.reads(read.name),
          ),
        );
      }
    }
  },
});
