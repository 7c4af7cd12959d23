import { unknownIn } from '../../core/classify.js';
import { lazy, memoize, memoizeByText } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { folderOf } from '../../core/paths.js';
import { SourceFile, textOf } from '../../core/source-file.js';
import { stringAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { overLimit } from '../../formats/building.js';
import {
  evaluateTemplate,
  parseTemplateFile,
  parseTemplateValue,
  renderTemplate,
  type Budget,
  type Rendering,
  type Template,
  type Variables,
} from '../../formats/jinja/index.js';
import { problems, type Problem } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { listScanned, listSkipped } from '../../repo/listing.js';
import { reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { ansibleRelease, type Host } from '../index.js';
import { playbookIndex, templateSources, type Play, type Task } from '../playbooks/index.js';
import { isTemplated, Resolver } from '../templating/index.js';
import { lostIndentationIn } from './lost-indentation.js';
import { brokenTemplates, loopFaults, unindentedPrints, unjudgedWork, type Unjudged } from './model.js';
import { targetsOf, type Target } from './pairing.js';
import { renderedDocument } from './rendered-document.js';
import { holdsTemplates, inlineDefinition, inlineTemplate, outputName, templateNamed } from './sources.js';
import { loopItems, mayRun, whitespaceOf } from './task-control.js';
import { Scope } from '../playbooks/scope.js';
import { forRendering } from './task-scope.js';
import { watchLimits } from './variables.js';

const UNKNOWN = 'it is a template whose output depends on values that only the real run can see';
const TOO_MANY = 'it is a template with more distinct outputs than are checked';
const limitNames = lazy(() => ({
  task: `${LIMITS.renderingsOfTask} renderings of one task`,
  run: `${LIMITS.renderings.toLocaleString('en')} renderings in a run`,
  hosts: `${LIMITS.hostsOfTask.toLocaleString('en')} hosts for one task`,
  steps: 'template steps for one task',
}));

const parsedTemplates = memoize((file: SourceFile) =>
  memoizeByText((flags) =>
    parseTemplateFile(file, { trimBlocks: flags.includes('t'), lstripBlocks: flags.includes('l') }),
  ),
);

/** Renders the manifest templates of one revision, and sends each distinct output on to be checked. */
class ManifestRenderer {
  private readonly db: Db;
  private readonly outputs = new Map<SourceFile, Set<string>>();
  private readonly checked = new Set<SourceFile>();
  private readonly setAside = new Map<SourceFile, string>();
  private readonly unjudged: Unjudged[] = [];
  private readonly documents: SourceFile[] = [];
  private renderings = 0;
  private limitsReported = 0;

  constructor(db: Db) {
    this.db = db;
  }

  renderAll(): SourceFile[] {
    const { db } = this;
    for (const play of db.get(playbookIndex).plays) {
      if (reasonToLeave(db, play.file.path) !== undefined || !play.varsKnown) continue;
      const tasks = play.run.tasks.filter((task) => this.mayRender(task));
      for (const target of tasks.length > 0 ? targetsOf(play, db) : []) {
        watchLimits(db, target.inventory);
        for (const task of tasks) this.renderTask(play, task, target);
      }
    }
    db.note(unjudgedWork, () => this.unjudged);
    for (const { path } of this.checked) listScanned(db, path, 'template');
    for (const [file, reason] of this.setAside)
      if (reason === TOO_MANY || !this.checked.has(file)) listSkipped(db, file.path, reason);
    return this.documents;
  }

  private mayRender(task: Task): boolean {
    if (reasonToLeave(this.db, task.node.file.path) !== undefined) return false;
    return (
      (inlineTemplate(this.db, task) ?? inlineDefinition(task)) !== undefined ||
      templateSources(task).some((source) => isTemplated(source) || this.manifestNamed(task, source) !== undefined)
    );
  }

  private manifestNamed(task: Task, name: Value): SourceFile | undefined {
    const file = templateNamed(this.db, task, name);
    return file && reasonToLeave(this.db, folderOf(file.path)) === undefined ? file : undefined;
  }

  private renderTask(play: Play, task: Task, { inventory, cohorts }: Target): void {
    const scope = new Scope(this.db, inventory, play, task);
    const resolverWith = (bound: [string, Value][]): Resolver =>
      new Resolver(inventory, forRendering(scope, task, new Map(bound)));
    const outside = resolverWith([]);
    const loopVariable = stringAt(task.node, 'loop_control', 'loop_var')?.value ?? 'item';
    const inRound = memoize((item: Value) => resolverWith([[loopVariable, item]]));
    const roundsFor = (host: Host, read: Map<string, unknown>): readonly Resolver[] =>
      outside.once(task.node, host, read, (_, __, resolve) => {
        if (task.enclosing.some(({ node }) => node.kind === 'map' && loopItems(node, resolve)?.length === 0)) return [];
        const items = loopItems(task.node, resolve);
        if (items && items.length > LIMITS.renderingsOfTask) this.stop(task, limitNames().task);
        return items?.slice(0, LIMITS.renderingsOfTask).map(inRound) ?? [outside];
      });

    const limit = Math.min(this.renderings + LIMITS.renderingsOfTask, LIMITS.renderings);
    let hostsLeft: number = LIMITS.hostsOfTask;
    for (const { hosts, ownNames } of cohorts)
      for (const host of hosts) {
        if (this.renderings >= limit || hostsLeft-- <= 0) {
          const ofRenderings = limit < LIMITS.renderings ? limitNames().task : limitNames().run;
          this.stop(task, hostsLeft < 0 ? limitNames().hosts : ofRenderings);
          return;
        }
        const read = new Map<string, unknown>();
        for (const resolver of roundsFor(host, read))
          resolver.once(task, host, read, (variables, budget) => {
            const limits = this.limitsReported;
            this.renderRound(task, variables, budget);
            if (budget.isExhausted && this.limitsReported === limits) this.stop(task, limitNames().steps);
          });
        if (!ownNames.some((name) => read.has(name))) break;
      }
  }

  private stop(task: Task, limit: string): void {
    const named = templateSources(task).flatMap((source) => this.manifestNamed(task, source) ?? []);
    for (const file of named) this.setAside.set(file, TOO_MANY);
    for (const file of [...named, inlineTemplate(this.db, task) ?? []].flat())
      this.unjudged.push({ at: file.lineSpan(1), what: `further outputs of ${quote(file.path)}`, limit });
  }

  private renderRound(task: Task, variables: Variables, budget: Budget): void {
    const whitespace = whitespaceOf(task);
    if (!whitespace || !mayRun(task, variables, budget, this.db.get(playbookIndex))) return;
    const definition = inlineDefinition(task);
    if (definition && !this.checked.has(definition)) {
      this.checked.add(definition);
      this.documents.push(definition);
    }
    const named = templateSources(task).map((source) =>
      this.manifestNamed(task, evaluateTemplate(parseTemplateValue(source), variables, budget)),
    );
    for (const file of [...named, inlineTemplate(this.db, task)]) {
      if (!file) continue;
      this.renderings += 1;
      if (this.refusesForSize(file)) continue;
      const template = parsedTemplates(file)(
        `${whitespace.trimBlocks ? 't' : ''}${whitespace.lstripBlocks ? 'l' : ''}`,
      );
      this.accept(file, outputName(file, task), template, renderTemplate(template, variables, budget));
    }
  }

  /** Of a file past the size limit, only the opening was read. */
  private refusesForSize(file: SourceFile): boolean {
    const whole = this.db.open(file.path);
    if (whole instanceof SourceFile) return false;
    this.reportLimit(overLimit(file.span(0, 0), whole.reason.replace(/^it /, '')).problem);
    return true;
  }

  private reportLimit(problem: Problem): void {
    this.limitsReported += 1;
    this.db.note(problems, problem);
  }

  private accept(
    file: SourceFile,
    name: string,
    { fault, locate }: Template,
    { pieces = [], fault: loopFault, limit }: Rendering,
  ): void {
    const { db } = this;
    const isBroken = fault !== undefined && fault.kind !== 'unsupported';
    if (isBroken) db.note(brokenTemplates, { fault, at: locate(fault), variable: undefined, isRead: true });
    if (loopFault) {
      const names = textOf(loopFault.loopAt).match(/\w+/g) ?? [];
      const isBeaten = names.some((each) => db.get(playbookIndex).isPassedAsExtra(each));
      db.note(loopFaults, { ...loopFault, isBeaten, release: ansibleRelease(db, file.path) });
    }
    if (limit) this.reportLimit(limit);
    if (isBroken || loopFault || limit) this.checked.add(file);

    const seen = this.outputs.get(file) ?? new Set();
    const identity = pieces.map(({ text, from }) => `${from.file.path}:${from.start}:${text}`).join('\0');
    if (seen.has(identity)) return;
    this.outputs.set(file, seen.add(identity));

    const document = renderedDocument(file, pieces, { name });
    if (!document) {
      this.setAside.set(file, UNKNOWN);
      return;
    }
    this.checked.add(file);
    // The output may be a template for yet another tool.
    const faults = parseYaml(document, 'kubernetes').problems;
    if (unknownIn(document.text) === undefined) for (const problem of faults) db.note(problems, problem);
    if (faults.length === 0) for (const at of lostIndentationIn(pieces)) db.note(unindentedPrints, at);
    this.documents.push(document);
  }
}

export function renderManifests(db: Db): SourceFile[] {
  return holdsTemplates(db) ? new ManifestRenderer(db).renderAll() : [];
}
