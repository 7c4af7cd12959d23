import { compareVersions } from '../../src/core/version.ts';
import { dataOf, isDeclaration, namesOf } from './names.mjs';
import { CHECKS, textOf, traitsOf } from './traits.mjs';
import { undefaultedIn } from './undefaulted.ts';

/** Version variables, and the table that must hold a checksum for each. */
const CHECKSUM_TABLES = {
  kube_version: /^kubelet_checksums$/,
  calico_version: /^calico_crds_(archive_)?checksums$/,
  cilium_cli_version: /^ciliumcli_binary_checksums$/,
  cni_version: /^cni_binary_checksums$/,
  containerd_version: /^containerd_archive_checksums$/,
  cri_dockerd_version: /^cri_dockerd_archive_checksums$/,
  crictl_version: /^crictl_checksums$/,
  crio_version: /^crio_archive_checksums$/,
  crun_version: /^crun_checksums$/,
  etcd_version: /^etcd_binary_checksums$/,
  helm_version: /^helm_archive_checksums$/,
  nerdctl_version: /^nerdctl_archive_checksums$/,
  runc_version: /^runc_checksums$/,
  argocd_version: /^argocd_install_checksums$/,
  gateway_api_version: /^gateway_api_standard_crds_checksums$/,
};
const MINIMUMS = ['kube_version_min_required', 'cilium_min_version_required', 'containerd_min_version_required'];
/** The components whose default version the plan shows, apart from etcd. */
const BUNDLED = ['containerd', 'calico', 'cilium', 'flannel', 'kube_ovn', 'kube_router'];
const RELEASE_BOUND_CHOICES = ['kube_network_plugin', 'kube_proxy_mode', 'external_cloud_provider'];

const isLiteral = (value) => value !== undefined && !/\{[{%]| /.test(JSON.stringify(value));
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

/** Role defaults and variables. The shared defaults role is in every play, so it has the last word. */
function declarationsOf(files) {
  const isShared = ({ path }) => Number(/^roles\/kubespray.defaults\//.test(path));
  const ordered = files.filter(isDeclaration).sort((left, right) => isShared(left) - isShared(right));
  return Object.assign({}, ...ordered.map(dataOf));
}

/** Newest first, as upstream lists them. A checksum of 0 stands for a build that does not exist. */
function versionsWithChecksum(declarations, variable) {
  const table = declarations[Object.keys(declarations).find((name) => CHECKSUM_TABLES[variable].test(name))] ?? {};
  return Object.entries(table.amd64 ?? table.no_arch ?? table).flatMap(([version, sum]) => (sum ? version : []));
}

/** A default that takes the first or last key of a checksum table is computed here. */
function defaultOf(declarations, name) {
  const value = declarations[name];
  const [, position] = /dict2items\)\[(0|-1)\]\.key/.exec(value) ?? [];
  const variable = name.replace('_min_required', '');
  return position && variable in CHECKSUM_TABLES ? versionsWithChecksum(declarations, variable).at(position) : value;
}

/** etcd follows the minor release of Kubernetes: it is a version, or the newest with a checksum below a bound. */
function bundledOf(declarations) {
  const etcd = Object.entries(declarations.etcd_supported_versions ?? {}).map(([minor, value]) => {
    const [, bound] = /select\('version', '([\d.]+)', '<'/.exec(value) ?? [];
    const isBelow = (version) => compareVersions(version, bound) < 0;
    const version = bound ? versionsWithChecksum(declarations, 'etcd_version').find(isBelow) : value;
    return [`etcd_version/${minor.replace(/^v/, '')}`, version];
  });
  return [...BUNDLED.map((name) => [`${name}_version`, defaultOf(declarations, `${name}_version`)]), ...etcd]
    .filter(([, version]) => isLiteral(version))
    .map(([name, version]) => `${name}=${String(version).replace(/^v/, '')}`);
}

function choicesOf(checks, name) {
  const list = new RegExp(`(?:that:|-) ${name} in \\[(.*)\\]`).exec(checks)?.[1] ?? '';
  return matches(list, /'(.*?)'/g).map((choice) => `${name}=${choice}`);
}

/** Whether each version variable is written with a leading v, as its default or its checksums show. */
function spellingsOf(declarations) {
  return Object.keys(declarations)
    .filter((name) => name.endsWith('_version'))
    .flatMap((name) => {
      const follow = (variable) => {
        const value = String(defaultOf(declarations, variable));
        const other = /^\{\{ (\w+_version) \}\}$/.exec(value)?.[1];
        return other ? follow(other) : value;
      };
      const table = declarations[name.replace(/_version$/, '_supported_versions')];
      const samples = [
        name in CHECKSUM_TABLES && versionsWithChecksum(declarations, name)[0],
        follow(name),
        Object.values(table ?? {})[0],
      ];
      const sample = samples.find((text) => /^v?\d+\.\d+/.test(text));
      return sample ? `${name}=${String(sample).startsWith('v') ? 'v' : 'bare'}` : [];
    });
}

/** The facts of one build, in sections. No fact holds a blank. */
export function describeBuild(files, variables) {
  const declarations = declarationsOf(files);
  const checks = textOf(files, CHECKS);
  const versionCheck = textOf(files, /(^|\/)ansible_version\.yml$/);
  const removedVariables = /removed_vars:\n((?: +- .*\n)*)/.exec(checks)?.[1] ?? '';
  return {
    traits: traitsOf(files),
    defaults: [
      ...[...variables, ...MINIMUMS]
        .map((name) => [name, defaultOf(declarations, name)])
        .filter(([, value]) => isLiteral(value) && (typeof value !== 'object' || !value || Array.isArray(value)))
        .map(([name, value]) => `${name}=${JSON.stringify(value)}`),
      ...[...versionCheck.matchAll(/(m\w+al_ansible_version): ([\d.]+)/g)].map(
        ([, name, value]) => `${name}="${value}"`,
      ),
    ],
    switchesAndNumbers: Object.entries(declarations)
      .filter(([, value]) => value === true || typeof value === 'number')
      .map(([name, value]) => `${name}=${value}`),
    choices: RELEASE_BOUND_CHOICES.flatMap((name) => choicesOf(checks, name)),
    checksums: Object.keys(CHECKSUM_TABLES).flatMap((name) =>
      versionsWithChecksum(declarations, name).map((version) => `${name}=${version.replace(/^v/, '')}`),
    ),
    etcdMinors: Object.keys(declarations.etcd_supported_versions ?? {}).map((minor) => minor.replace(/^v/, '')),
    bundled: bundledOf(declarations),
    spellings: spellingsOf(declarations),
    refusedPrefix: matches(checks, /not (\w+)\.startswith\('v'\)/g),
    refused: [...matches(checks, /that: (\w+) is not defined$/gm), ...matches(removedVariables, /- (\w+)/g)],
    strictBooleans: matches(checks, /(?:- \{ name: |- )(\w+)(?:, value:| \| type_debug)/g),
    undefaulted: undefaultedIn(files),
    ...namesOf(files, declarations),
  };
}
