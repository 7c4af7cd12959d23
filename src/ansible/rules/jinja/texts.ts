import { groupBy, memoize } from '../../../core/collections.js';
import type { Severity } from '../../../core/finding.js';
import type { SourceFile, Span } from '../../../core/source-file.js';
import { entriesAt, valueAt, walk, type StringValue, type Value } from '../../../core/value.js';
import {
  expressionsIn,
  hasTemplate,
  parseCondition,
  parseTemplateFile,
  parseTemplateValue,
  spanWithin,
  type Extent,
  type Template,
} from '../../../formats/jinja/index.js';
import { defineFileSearch } from '../../../repo/scan.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf, BLOCK_SECTIONS, listed } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { mayBePlaybookPath } from '../../playbooks/recognition.js';
import { runFiles, taskFiles } from '../../playbooks/run-files.js';
import { steps, TASK_LISTS, type Step } from '../shapes/steps.js';
import { writtenVariables } from '../values/variables.js';
import { changesSyntax, likelyTemplates } from './likely-templates.js';

/** Text that Ansible gives to Jinja. */
export interface JinjaText {
  readonly db: Db;
  readonly template: Template;
  readonly locate: (extent: Extent) => Span;
  /** The variable that holds it, if one does. */
  readonly variable?: string;
  /** The module of the task that holds it, if one does. */
  readonly module?: string;
  readonly isCondition?: boolean;
  /** The whole value of `loop`. */
  readonly isLoop?: boolean;
  /** A whole file that a task renders. */
  readonly isFile?: boolean;
  /** For a fault that shows when the text is evaluated. */
  readonly severity: Severity;
}

/** A value under `when` or a keyword like it. */
export interface Condition {
  readonly step: Step;
  readonly keyword: string;
  readonly value: Value;
  readonly severity: Severity;
}

const CONDITION_KEYS = ['when', 'changed_when', 'failed_when', 'until'];
/** They hold other steps, conditions or variables; a fault in a name is only a warning to Ansible. */
const READ_ELSEWHERE = new Set([...CONDITION_KEYS, ...TASK_LISTS, ...BLOCK_SECTIONS, 'roles', 'vars', 'name']);

const conditionsOf = memoize((step: Step): Condition[] => {
  const that = step.kind === 'task' && actionOf(step.node).module === 'assert' && actionOf(step.node).args.get('that');
  const written = [...CONDITION_KEYS.map((key) => [key, valueAt(step.node, key)] as const), ['that', that] as const];
  return written.flatMap(([keyword, values]) =>
    listed(values || undefined).map((value, index) => {
      const severity = keyword === 'when' ? step.whenReached : step.whenRun;
      return { step, keyword, value, severity: index === 0 ? severity : 'warning' };
    }),
  );
});

export const conditions = defineQuery('conditions', (db) => db.get(steps).flatMap(conditionsOf));

/** The strings beneath a value that Ansible evaluates, or would with one more brace. */
function isBraced(value: Value): value is StringValue {
  return value.kind === 'string' && !value.unsafe && (hasTemplate(value.value) || value.value.includes('}}'));
}

export const bracedTextsIn = memoize((root: Value): StringValue[] => {
  const texts: StringValue[] = [];
  walk(root, (value) => {
    if (isBraced(value)) texts.push(value);
  });
  return texts;
});

function inValue(db: Db, text: StringValue, severity: Severity, variable?: string): JinjaText {
  return { db, template: parseTemplateValue(text), locate: (extent) => spanWithin(text, extent), severity, variable };
}

const textsOfStep = memoize(({ db, node, kind, whenRun }: Step): JinjaText[] => {
  const module = kind === 'task' ? actionOf(node).module : undefined;
  return [...entriesAt(node)].flatMap(([key, { value }]) => {
    // In `key=value` text, Ansible removes these escapes before Jinja sees them.
    const isEscaped = value.kind === 'string' && /\\["']/.test(value.value);
    if (READ_ELSEWHERE.has(key) || isEscaped) return [];
    if (kind === 'task' && key.endsWith('assert'))
      return [...entriesAt(value)]
        .flatMap(([name, message]) => (name.endsWith('msg') ? bracedTextsIn(message.value) : []))
        .map((text) => ({ ...inValue(db, text, 'warning'), module }));
    return bracedTextsIn(value).map((text) => ({
      ...inValue(db, text, whenRun),
      module,
      isLoop: key === 'loop' && text === value,
    }));
  });
});

const templateIn = defineQuery('parsed template', (_, file: SourceFile) => parseTemplateFile(file));

function inFile(db: Db, file: SourceFile, severity: Severity): JinjaText[] {
  // Of a file past the size limit, only the opening was read.
  if (db.read(file.path) !== file || file.text.startsWith('$ANSIBLE_VAULT')) return [];
  const template = db.get(templateIn, file);
  return [{ db, template, locate: template.locate, severity, isFile: true }];
}

function renderedFiles(db: Db): JinjaText[] {
  const own = new Set(db.get(runFiles).map(({ file }) => file));
  const surelyRun = new Set(db.get(steps).flatMap(({ node, whenRun }) => (whenRun === 'error' ? node : [])));
  const uses = groupBy(db.get(taskFiles), ({ kind, reference }) =>
    kind === 'template' && reference.state === 'found' && own.has(reference.target) ? reference.target : undefined,
  );
  const named = [...uses].flatMap(([file, users]) =>
    users.some(changesSyntax)
      ? []
      : inFile(db, file, users.some(({ node }) => surelyRun.has(node)) ? 'error' : 'warning'),
  );
  return [...named, ...db.get(likelyTemplates).flatMap((file) => inFile(db, file, 'warning'))];
}

/** Ansible takes such a file for an inventory only if its name ends as the plugin demands, as `lab.proxmox.yml` does. */
const pluginConfigs = defineFileSearch('configs of inventory plugins', mayBePlaybookPath, ({ path, text }) => {
  const plugin = text.includes('plugin:') ? /^plugin: *["']?\w+\.\w+\.(\w+)/m.exec(text)?.[1] : undefined;
  return plugin !== undefined && text.includes('{{') && path.replace(/\.ya?ml$/, '').endsWith(plugin);
});

/** Which of its options a plugin evaluates is up to the plugin. */
function ofPluginConfigs(db: Db): JinjaText[] {
  return db
    .get(pluginConfigs)
    .flatMap((file) => (isOwnContent(db, file.path) ? (documentOf(file) ?? []) : []))
    .flatMap(bracedTextsIn)
    .map((text) => inValue(db, text, 'warning'));
}

/** Those in braces: in tasks, in variables, in the templates that a task renders, and in the configs of inventory plugins. */
export const templateTexts = defineQuery('templates in runs', (db): JinjaText[] => [
  ...db.get(steps).flatMap(textsOfStep),
  ...db
    .get(writtenVariables)
    .filter(({ value }) => value.kind !== 'string' || isBraced(value))
    .flatMap(({ name, value }) => bracedTextsIn(value).map((text) => inValue(db, text, 'warning', name))),
  ...renderedFiles(db),
  ...ofPluginConfigs(db),
]);

const textsOfCondition = memoize(({ step, value, severity }: Condition): JinjaText[] => {
  if (value.kind !== 'string' || value.unsafe) return [];
  const text = inValue(step.db, value, severity);
  return [hasTemplate(value.value) ? text : { ...text, template: parseCondition(value), isCondition: true }];
});

const expressionsOf = memoize(({ body }: Template) => expressionsIn(body));
const withExpressions = memoize((text: JinjaText) => ({ expressions: expressionsOf(text.template), ...text }));

/** Each text that parses, conditions included, with all its expressions. */
export const parsedTexts = defineQuery('expressions in runs', (db) =>
  [...db.get(templateTexts), ...db.get(conditions).flatMap(textsOfCondition)].map(withExpressions),
);
