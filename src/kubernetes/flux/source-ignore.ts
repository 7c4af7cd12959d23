import ignore from 'ignore';
import { ancestorsOf, childOf } from '../../core/paths.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { isTame } from '../gitops/glob.js';

/** What the source controller leaves out of an artifact, as far as it could be taken for a manifest. */
const DEFAULTS =
  '.git/ .github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml';

const matcher = defineQuery('ignore patterns', (_, text: string) =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(text.split(/\r?\n/).filter(isTame)),
);

/** Whether Flux never sees a file: by default, by a `.sourceignore` above it, or by the source's own `ignore`. */
export function isIgnored(db: Db, path: string, patterns = ''): boolean {
  const layers = [
    ['', DEFAULTS.replaceAll(' ', '\n')],
    ...ancestorsOf(path)
      .reverse()
      .map((folder) => [folder, db.read(childOf(folder, '.sourceignore'))?.text]),
    ['', patterns],
  ];
  return layers.reduce((isOut, [folder = '', text]) => {
    if (!text) return isOut;
    const { ignored, unignored } = db.get(matcher, text).test(path.slice(folder === '' ? 0 : folder.length + 1));
    return ignored || (isOut && !unignored);
  }, false);
}
