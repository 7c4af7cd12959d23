export { BYTE_ORDER_MARK, iniStatements, isSectionHeader, type Assignment } from './inventory.js';
export { significantLines, type Piece } from './lines.js';
export { INVENTORY_SKIPPED } from './problems.js';
export { parseIniSettings } from './settings.js';
