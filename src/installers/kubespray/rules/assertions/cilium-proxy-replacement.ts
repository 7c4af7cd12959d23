import { valueAt } from '../../../../core/value.js';
import { asText, type Settings } from '../../settings.js';
import { replace } from '../../../../core/fix.js';
import { textOf } from '../../../../core/source-file.js';
import { withVariables } from '../example.js';
import { versionFor } from './component-versions.js';
import { compareVersions } from '../../../../core/version.js';
import { defineAssertion } from './failure.js';
import { CILIUM } from './features.js';
import { stated } from './wording.js';

const NAME = 'cilium_kube_proxy_replacement';
/** The first chart that takes nothing but true and false. */
const BOOLEAN_SINCE = '1.16';
const SUCCESSORS = new Map([
  ['strict', 'true'],
  ['partial', 'false'],
  ['probe', 'false'],
  ['disabled', 'false'],
]);
const PLUGIN = `kube_network_plugin: cilium\n${NAME}:`;

/** Whether a later argument of the install may give the chart another value. */
function mayBeReplaced(first: Settings): boolean {
  const [values, flags] = [first.get('cilium_extra_values'), first.get('cilium_install_extra_flags')];
  if (values?.known === false || flags?.known === false) return true;
  const isInValues = valueAt(values?.value, 'kubeProxyReplacement') !== undefined;
  return isInValues || /kubeProxyReplacement|--(?:helm-)?values|(?:^| )-f/.test(asText(flags?.value) ?? '');
}

export default defineAssertion({
  id: 'kubespray/cilium-proxy-replacement',
  summary: `Where Cilium is installed from its chart, ${NAME} is true or false.`,
  example: withVariables(`${PLUGIN} strict`, `${PLUGIN} true`, '2.29.1'),
  *failures(cluster) {
    const { first } = cluster;
    const word = first.text(NAME);
    if (!word.known || /^(?:true|false|yes|no|on|off|)$/i.test(word.value) || !CILIUM(cluster)) return;
    if (mayBeReplaced(first)) return;
    const successor = SUCCESSORS.get(word.value);
    yield {
      causes: [word],
      fails: (build) =>
        build.does('installs-cilium-chart') &&
        compareVersions(versionFor(build, first, 'cilium_version') ?? '0', BOOLEAN_SINCE) >= 0,
      message: `${stated(word)}, but Cilium's chart takes only true or false`,
      help: `The install fails with "kubeProxyReplacement must be explicitly set to a valid value (true or false) to continue". "strict" has become true; "partial", "probe" and "disabled" have become false.`,
      fix: successor && textOf(word.at).includes(word.value) ? replace(word, successor, 'unsafe') : undefined,
    };
  },
});
