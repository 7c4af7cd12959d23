import { defineRule } from '../../../../core/rule.js';
import { listOf } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

const SWITCH = 'kube_oidc_auth';
const NEEDED = ['kube_oidc_url', 'kube_oidc_client_id'];
const PROVIDER = 'kube_oidc_url: https://login.example.com\nkube_oidc_client_id: kubernetes';
/** The sample suggests this file, which Kubespray does not make: its own authority is ca.crt. */
const SAMPLE_AUTHORITY = /^(\{\{ ?kube_cert_dir ?\}\}|\/etc\/kubernetes\/ssl)\/ca\.pem$/;
const LEFT_OUT = 'Kubespray silently leaves out the --oidc flags.';

export default defineRule({
  id: 'kubespray/incomplete-oidc',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'OpenID Connect is turned on, and has an issuer, a client ID and a CA file that exists.',
  example: withVariables(PROVIDER, `${PROVIDER}\n${SWITCH}: true`),
  check({ first, surroundings }, report) {
    const enabled = first.on(SWITCH);
    const issuer = first.definition('kube_oidc_url');
    if (issuer && first.leavesAlone(SWITCH) && !first.lacks(issuer.name) && !surroundings.refersTo(issuer.name))
      report({
        at: issuer,
        message: `${issuer.name} has no effect, because ${SWITCH} is not set`,
        help: `${LEFT_OUT} Set ${SWITCH}: true.`,
      });
    if (!enabled) return;

    const missing = NEEDED.filter((name) => first.leavesAlone(name));
    const authority = first.definition('kube_oidc_ca_file')?.value;
    if (missing.length > 0)
      report({ at: enabled, message: `${SWITCH} has no effect without ${listOf(missing)}`, help: LEFT_OUT });
    else if (
      authority?.kind === 'string' &&
      SAMPLE_AUTHORITY.test(authority.value) &&
      first.leavesAlone('kube_oidc_ca_cert')
    )
      report({
        at: authority,
        message: 'kube_oidc_ca_file names ca.pem, which Kubespray does not create without kube_oidc_ca_cert',
        help: 'Unless the file is there already, the API server does not start and kubeadm times out. Set kube_oidc_ca_cert, or remove the variable if the issuer has a public certificate.',
      });
  },
});
