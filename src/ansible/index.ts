export { connectionOf, type Connection } from './connection.js';
export * from './inventory.js';
export { inventoryFromDocument, readInventory, readVariablesOnly, type ReadOptions } from './read.js';
export { ansibleRelease, shareBefore, type AnsibleRelease } from './release/index.js';
export { detailsOf, representatives, withRunTime } from './resolved.js';
export { readSettings, type AnsibleSettings } from './settings.js';
export { loadInventory, type LoadInventoryOptions } from './load.js';
