import { nameOf } from '../../../core/paths.js';
import { filesAt } from '../../../repo/files.js';
import { defineQuery } from '../../../workspace/query.js';

/** Whether any `ansible.cfg` has this setting. Which of them applies depends on where the command is run. */
export const isConfigured = defineQuery('set in some ansible.cfg', (db, setting: string): boolean => {
  const paths = db.files.filter((path) => /^\.?ansible\.cfg$/.test(nameOf(path)));
  return filesAt(db, paths).some(({ text }) => new RegExp(`^${setting} *[=:]`, 'im').test(text));
});

/** The repository's own plugins of a type, by the names of their folders. */
export const ownPlugins = defineQuery('own plugins', (db, type: 'module' | 'filter' | 'test' | 'lookup') => {
  const folders = type === 'module' ? 'library|modules|action|action_plugins' : `${type}s?|${type}_plugins`;
  const inFolder = new RegExp(`(?:^|/)(?:${folders})/(?:[^/]+/)?[^/]+\\.(?:py|ps1|sh)$`);
  return db.files.filter((path) => inFolder.test(path));
});

/** Modules and lookups are named after their files. */
export const ownPluginNames = defineQuery(
  'names of own plugins',
  (db, type: 'module' | 'lookup') =>
    new Set(db.get(ownPlugins, type).map((path) => nameOf(path).replace(/\.\w+$/, ''))),
);
