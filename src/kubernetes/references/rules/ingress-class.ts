import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { isEmpty, stringAt, valueAt, type Value } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { filesWithRole } from '../../../repo/files.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { chartAt, valuesWith } from '../../helm/examples.js';
import { helmReleases } from '../../helm/release.js';
import { valuesFiles } from '../../helm/values-files.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { objectSets } from '../../object-sets.js';
import { isStandIn } from '../../shapes/formats.js';
import { valuesAt } from '../paths.js';

const DEFAULT_CLASS = 'nginx';
const CLASS_NAMES = ['ingressClassResource name', 'ingressClassResource aliases *', 'ingressClass'];
const USES = new Map([
  ['Ingress', ['spec ingressClassName']],
  ['HelmRelease', ['spec values ** ingressClassName', 'spec values ** ingress ** className']],
]);
/** Distributions, manifests and charts that bring a controller of the default class. */
const OTHER_CONTROLLER = /rke2|microk8s|ingress_nginx_enabled|ingress-nginx\/\S*deploy|chart: *["']?nginx-ingress/;

/** The `controller` values of each installation of ingress-nginx; nothing if some cannot be read. */
function controllersIn(db: Db): (Value | undefined)[] {
  const releases = db.get(helmReleases).filter(({ chart }) => chart === 'ingress-nginx');
  if (releases.some(({ isComplete }) => !isComplete)) return [];
  const inFiles = db
    .get(valuesFiles)
    .filter(({ text }) => text.includes('ingressClassResource'))
    .flatMap((file) => parseYaml(file, 'kubernetes').documents)
    .flatMap((root) => valuesAt(root, '** controller').filter((each) => valueAt(each, 'ingressClassResource')));
  return [...releases.map(({ values }) => valueAt(values, 'controller')), ...inFiles];
}

/** A name that cannot be seen is `undefined`. */
function classesOf(controller: Value | undefined): (string | undefined)[] {
  const written = CLASS_NAMES.flatMap((path) => valuesAt(controller, path)).filter((name) => !isEmpty(name));
  const isRenamed = !isEmpty(valueAt(controller, 'ingressClassResource', 'name'));
  return [...(isRenamed ? [] : [DEFAULT_CLASS]), ...written.map((name) => stringAt(name)?.value)];
}

/** Other controllers have classes that no file shows, so a class must look like one of ingress-nginx. */
const unservedClasses = defineQuery('ingress classes that no controller has', (db) => {
  const ofControllers = controllersIn(db).flatMap(classesOf);
  if (ofControllers.length === 0) return [];
  const objects = db.get(objectSets).flatMap((set) => (set.target?.isIdle ? [] : set.objects));
  const names = [...ofControllers, ...objects.filter(({ kind }) => kind === 'IngressClass').map(({ name }) => name)];
  if (!names.every((name) => name !== undefined) || names.some(isStandIn)) return [];
  const classes = [...new Set(names)];
  const unserved = objects
    .flatMap(({ kind, root }) => USES.get(kind)?.flatMap((path) => valuesAt(root, path)) ?? [])
    .filter((at) => at.kind === 'string')
    .filter(({ value }) => !classes.includes(value) && !isStandIn(value))
    .filter(({ value }) => value.includes(DEFAULT_CLASS) || didYouMean(value, classes, 1));
  if (unserved.length === 0 || filesWithRole(db, 'automation').some(({ text }) => OTHER_CONTROLLER.test(text)))
    return [];
  return unserved.map((at) => ({ at, classes }));
});

const ofClass = (name: string): ExampleFiles => ({
  'web/ingress.yaml': objectText('networking.k8s.io/v1', 'Ingress', 'web', `spec:\n  ingressClassName: ${name}\n`),
});

export default defineRule({
  id: 'kubernetes/ingress-class',
  on: unservedClasses,
  severity: 'warning',
  summary: 'An Ingress for ingress-nginx names a class that one of its installations has.',
  example: {
    given: {
      ...APPLIED,
      ...chartAt('ingress-nginx', '4.12.0'),
      ...valuesWith('controller:', '  ingressClassResource: { name: internal }'),
    },
    wrong: ofClass('nginx'),
    right: ofClass('internal'),
  },
  check({ at, classes }, report) {
    report({
      at,
      message: `No controller in the repository has the ingress class ${quote(at.value)}`,
      help: `Unless one is installed from elsewhere, the Ingress is ignored and gets no address. Use ${listOf(classes.map(quote), 'or')}.`,
      identity: at.value,
    });
  },
});
