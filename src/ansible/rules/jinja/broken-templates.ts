import { groupBy } from '../../../core/collections.js';
import { hasTemplate, laterFaults, nameUses, parseTemplateValue } from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { effectiveInventories } from '../../discovery/registry.js';
import { playbookIndex } from '../../playbooks/index.js';
import { brokenTemplates, referenceCycles, type ReferenceCycle } from '../../rendering/model.js';
import { isConfigured } from '../shapes/configuration.js';
import { roleParameters, writtenVariables } from '../values/variables.js';
import { templateTexts } from './texts.js';

/** Gives the `template/` rules the faults in tasks, roles and rendered files. Those in inventories they find themselves. */
export const templateFaultsInRuns = defineQuery('faults in the templates of runs', (db) => {
  const ofInventories = new Set(db.get(effectiveInventories).flatMap(({ files }) => [...files]));
  const index = db.get(playbookIndex);
  for (const { template, locate, variable, severity, isFile } of db.get(templateTexts)) {
    const { fault } = template;
    if (!fault || ofInventories.has(locate(fault).file.path)) continue;
    // The environment may still name an extension.
    if (fault.isForeignTag && !db.get(isConfigured, 'jinja2_extensions'))
      db.note(brokenTemplates, {
        fault: { ...fault, kind: 'invalid' },
        at: locate(fault),
        variable,
        isRead: true,
        mayNotRun: true,
      });
    if (fault.kind === 'unsupported') continue;
    for (const each of [fault, ...(isFile ? laterFaults(template) : [])])
      db.note(brokenTemplates, {
        fault: each,
        at: locate(each),
        variable,
        isRead: true,
        mayNotRun: severity !== 'error',
      });
  }

  const selfReads: ReferenceCycle['links'][number][] = [];
  for (const { name, value, place } of [...db.get(writtenVariables), ...db.get(roleParameters)]) {
    if (place === 'inventory' || value.kind !== 'string' || value.unsafe || !hasTemplate(value.value)) continue;
    // `hostvars` holds none of a play's variables, so it is the way to read the inventory's value of the same name.
    const uses = value.value.includes(name) ? nameUses(parseTemplateValue(value)) : [];
    if (!uses.some((use) => use.name === name && !use.throughHostvars)) continue;
    // A value that only names itself says that the caller must give it, and a branch may never be taken.
    const isDemand =
      /\bif\b/.test(value.value) || (/^\{\{\s*\w+\s*(?:\|\s*mandatory\s*)?\}\}$/.test(value.value) && place !== 'task');
    const isSetAbove = index.assignmentsOf(name).some(({ kind }) => kind !== 'default' && kind !== 'vars');
    if (!isDemand && !isSetAbove && !index.isPassedAsExtra(name) && !ofInventories.has(value.file.path))
      selfReads.push({ name, at: value });
  }
  for (const [first, ...alike] of groupBy(selfReads, ({ at }) => at.file).values())
    db.note(referenceCycles, { links: [first], alike, throughCollection: false, isBeaten: false, mayNotRun: true });
});
