export { Budget } from './budget.js';
export type { Variables } from './evaluator.js';
export { spanWithin } from './location.js';
export { freeNames, nameUses, type NameUse } from './names.js';
export {
  hasTemplate,
  laterFaults,
  parseCondition,
  parseTemplateFile,
  parseTemplateValue,
  type Whitespace,
} from './parse.js';
export { evaluateCondition, evaluateTemplate, renderTemplate, type Rendering } from './render.js';
export type { LoopFault } from './renderer.js';
export { compacted } from './sharing.js';
export type { Expression, Extent, SyntaxFault, Template } from './syntax.js';
export { dynamicAt, undefinedAt, unknownAt, type Piece } from './values.js';
export { expressionsIn, statementsIn } from './walking.js';
