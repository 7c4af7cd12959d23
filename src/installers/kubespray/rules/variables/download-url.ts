import { groupBy } from '../../../../core/collections.js';
import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

/** A version that is a whole step of a path. */
const VERSION_STEP = /\/(v?)\{\{ ?(\w+_version) ?\}\}\//g;
const url = (prefix: string): string =>
  `kubelet_download_url: "https://mirror.example.com/release/${prefix}{{ kube_version }}/bin/linux/amd64/kubelet"`;

export default defineRule({
  id: 'kubespray/download-url',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A download URL puts a "v" before a version from Kubespray 2.28, and not before that.',
  example: withVariables(url(''), url('v'), '2.28.0'),
  check({ definitions, release }, report) {
    const isWrong = (prefix: string, version: string): boolean =>
      release.tables.tags.some((tag) => tag.valuesOf('spellings', version).includes('v')) &&
      release.every((build) => build.valuesOf('spellings', version).includes(prefix ? 'v' : 'bare'));

    const faults = [...definitions.keys()].flatMap(({ name, value }) => {
      if (!name.endsWith('_download_url') || value.kind !== 'string') return [];
      const [, prefix = '', version] =
        [...value.value.matchAll(VERSION_STEP)].find(([, prefix = '', version = '']) => isWrong(prefix, version)) ?? [];
      return version === undefined ? [] : [{ name, at: value, prefix, version }];
    });
    for (const [{ name, at, prefix, version }, ...others] of groupBy(faults, (fault) => fault.at.file).values())
      report({
        at,
        message: prefix
          ? `${name} puts a "v" before ${version}, which has one already in ${release.name}`
          : `${name} puts no "v" before ${version}, which has none in ${release.name}`,
        help: 'Version variables lost their leading "v" in 2.28, and the paths of downloads kept it. Unless the mirror is laid out to match, the download fails with "HTTP Error 404".',
        related: others.map((other) => ({ at: other.at, message: `so does ${other.name}` })),
        identity: name,
      });
  },
});
