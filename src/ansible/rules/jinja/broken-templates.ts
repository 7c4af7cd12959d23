import { hasTemplate, nameUses, parseTemplateValue } from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { effectiveInventories } from '../../discovery/registry.js';
import { playbookIndex } from '../../playbooks/index.js';
import { brokenTemplates, referenceCycles } from '../../rendering/model.js';
import { writtenVariables } from '../values/variables.js';
import { templateTexts } from './texts.js';

/** Gives the `template/` rules the faults in tasks, roles and rendered files. Those in inventories they find themselves. */
export const templateFaultsInRuns = defineQuery('faults in the templates of runs', (db) => {
  const ofInventories = new Set(db.get(effectiveInventories).flatMap(({ files }) => [...files]));
  const index = db.get(playbookIndex);
  for (const { template, locate, variable, severity } of db.get(templateTexts)) {
    const { fault } = template;
    if (!fault || fault.kind === 'unsupported') continue;
    const at = locate(fault);
    if (!ofInventories.has(at.file.path))
      db.note(brokenTemplates, { fault, at, variable, isRead: true, mayNotRun: severity !== 'error' });
  }

  for (const { name, value, place } of db.get(writtenVariables)) {
    if (place === 'inventory' || value.kind !== 'string' || value.unsafe || !hasTemplate(value.value)) continue;
    // `hostvars` holds none of a play's variables, so it is the way to read the inventory's value of the same name.
    const uses = value.value.includes(name) ? nameUses(parseTemplateValue(value)) : [];
    if (!uses.some((use) => use.name === name && !use.throughHostvars)) continue;
    // A value that only names itself says that the caller must give it, and a branch may never be taken.
    const isDemand =
      /\bif\b/.test(value.value) || (/^\{\{\s*\w+\s*(?:\|\s*mandatory\s*)?\}\}$/.test(value.value) && place !== 'task');
    const isSetAbove = index.assignmentsOf(name).some(({ kind }) => kind !== 'default' && kind !== 'vars');
    if (!isDemand && !isSetAbove && !index.isPassedAsExtra(name) && !ofInventories.has(value.file.path))
      db.note(referenceCycles, {
        links: [{ name, at: value }],
        throughCollection: false,
        isBeaten: false,
        mayNotRun: true,
      });
  }
});
