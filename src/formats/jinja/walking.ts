import { operandsOf, type Body, type Expression } from './syntax.js';

/** Each statement, with those inside it. A branch under a literal `false` is left out. */
export function statementsIn(body: Body): Body {
  return body.flatMap((statement) => {
    const isOff = statement.type === 'if' && statement.condition.type === 'constant' && !statement.condition.value;
    const inner = 'body' in statement && !isOff ? statementsIn(statement.body) : [];
    return [statement, ...inner, ...('otherwise' in statement ? statementsIn(statement.otherwise) : [])];
  });
}

/** Each expression that a template evaluates, with its parts. */
export function expressionsIn(body: Body): Expression[] {
  const found = statementsIn(body).flatMap((statement) => [
    ...('value' in statement ? [statement.value] : []),
    ...('source' in statement ? [statement.source] : []),
    ...('condition' in statement && statement.condition ? [statement.condition] : []),
    ...('reads' in statement ? statement.reads : []),
  ]);
  for (const expression of found) for (const operand of operandsOf(expression)) found.push(operand);
  return found;
}
