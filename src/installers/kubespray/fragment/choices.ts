import validateVariables from '../../../formats/schema/compiled/kubespray-variables.js';
import { mapFact, type Fact } from '../../../core/fact.js';

/** A value that no release takes is one fault, not also a change from or to the right value. */
export function ifValid(fact: Fact<string>): Fact<string> {
  return mapFact(fact, (value) => (fact.known && validateVariables({ [fact.name]: value }) ? value : undefined));
}
