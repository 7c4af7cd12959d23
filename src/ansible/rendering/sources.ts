import { memoize } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { SourceFile, type Trace } from '../../core/source-file.js';
import { toPlain, type MapValue, type StringValue, type Value } from '../../core/value.js';
import { hasTemplate } from '../../formats/jinja/index.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { defineScan } from '../../repo/scan.js';
import { defineCollection, type Db } from '../../workspace/query.js';
import { findTemplate, textArgument, type Task } from '../playbooks/index.js';

const TEMPLATE_SUFFIX = /\.(j2|jinja2?|tmpl|tpl|template)(?=$|\.ya?ml$)/;
const YAML_NAME = /\.ya?ml$/;
const INLINE_MANIFEST = /\b(content|(resource_)?definition):[ |+-]{0,9}\r?\n\s{1,99}(---\s{1,99})?(apiVersion|kind):/;

/** An installer's own YAML file, which plays often write from a template. */
export interface TemplatedConfig {
  /** Whether a template's text is of such a file. */
  readonly isIn: (text: string) => boolean;
  /** It is in the template's path or in the destination. */
  readonly word: string;
  /** Whether a playbook's or task file's text has a task that writes it. */
  readonly isWrittenIn: (text: string) => boolean;
}

export const templatedConfigs = defineCollection<TemplatedConfig>('templated configs');

const isManifest = memoize(
  ({ text }: SourceFile) => text.includes('apiVersion') && /^apiVersion *:/m.test(text) && /^kind *:/m.test(text),
);

function holdsTemplate(db: Db, path: string): boolean {
  const configs = db.get(templatedConfigs);
  const file = (TEMPLATE_SUFFIX.test(path) || /\.ya?ml$|(^|\/)templates\//.test(path)) && db.sniff(path);
  if (!(file instanceof SourceFile)) return false;
  const { text } = file;
  if (isManifest(file)) return TEMPLATE_SUFFIX.test(path) || hasTemplate(text);
  if (TEMPLATE_SUFFIX.test(path)) return configs.some(({ isIn }) => isIn(text));
  return (
    (text.includes('apiVersion') && INLINE_MANIFEST.test(text)) || configs.some(({ isWrittenIn }) => isWrittenIn(text))
  );
}

const templatesByBatch = defineScan('whether files hold templates', (db, paths) => [
  paths.some((path) => holdsTemplate(db, path)),
]);

/** Spares a repository without any the reading of its playbooks. */
export function holdsTemplates(db: Db): boolean {
  return db.get(templatesByBatch).includes(true);
}

function isWanted(db: Db, file: SourceFile, task: Task): boolean {
  const place = file.path + destinationOf(task);
  return isManifest(file) || db.get(templatedConfigs).some(({ word, isIn }) => place.includes(word) && isIn(file.text));
}

/** Whether this template may be rendered with each host's variables, and checked that way. */
export function isRenderedInFull(db: Db, file: SourceFile): boolean {
  return isManifest(file) || db.get(templatedConfigs).some(({ isIn }) => isIn(file.text));
}

function destinationOf(task: Task): string {
  return textArgument(task, 'dest')?.value ?? '';
}

/** The template file of this name, if it is of a manifest or of an installer's config. */
export function templateNamed(db: Db, task: Task, name: Value): SourceFile | undefined {
  const file = findTemplate(db, task, name);
  return file && isWanted(db, file, task) ? file : undefined;
}

/** What the output is called. Only its destination may tell that a config.yaml is one, and whose. */
export function outputName(file: SourceFile, task: Task): string {
  const destination = destinationOf(task);
  if (!isManifest(file) && YAML_NAME.test(destination)) return destination;
  return file.derivation?.name ?? nameOf(file.path).replace(TEMPLATE_SUFFIX, '');
}

const documentIn = memoize((text: StringValue) => embeddedDocument(text, 'manifest.yaml'));

/** A `k8s` task in another state may hold just enough to find or patch its object. */
function definitionOf({ module, args }: Task): Value | undefined {
  const state = args.get('state');
  if (module !== 'k8s' || (state && toPlain(state) !== 'present')) return undefined;
  return args.get('definition') ?? args.get('resource_definition');
}

/** The template that is written in the task itself: `copy`'s content, or a definition for `k8s` that is text. */
export function inlineTemplate(db: Db, task: Task): SourceFile | undefined {
  const isCopied = task.module === 'copy' && YAML_NAME.test(destinationOf(task));
  const text = isCopied ? task.args.get('content') : definitionOf(task);
  return text?.kind === 'string' && isWanted(db, documentIn(text), task) ? documentIn(text) : undefined;
}

const documentOfMapping = memoize((mapping: MapValue): SourceFile | undefined => {
  const { file, start, end } = mapping;
  const indent = file.position(start).column - 1;
  const trace = (from: number, to: number): Trace => ({
    span: file.span(start + from - indent, start + to - indent),
    exact: true,
  });
  const text = ' '.repeat(indent) + file.text.slice(start, end);
  const document = new SourceFile(file.path, text, { derivation: { kind: 'embedded', name: 'manifest.yaml', trace } });
  // On its own the text may mean something else: it may use an anchor, or a word that only kubectl takes for a boolean.
  const [alone] = parseYaml(document, 'kubernetes').documents;
  return alone && JSON.stringify(toPlain(alone)) === JSON.stringify(toPlain(mapping)) ? document : undefined;
});

/** A definition for `k8s` that is a mapping. Its templated values are left unknown. */
export function inlineDefinition(task: Task): SourceFile | undefined {
  const definition = definitionOf(task);
  return definition?.kind === 'map' ? documentOfMapping(definition) : undefined;
}
