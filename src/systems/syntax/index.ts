import { checkedFiles, syntaxRules } from '../../formats/rules/index.js';
import type { System } from '../system.js';

/** Recognises nothing itself: it reports on the text of the files that other systems take for theirs. */
export const syntax: System = {
  name: 'syntax',
  rules: syntaxRules,
  assemble(context) {
    context.add(checkedFiles, () =>
      [...context.checkedFiles.keys()].flatMap((path) => context.workspace.read(path) ?? []),
    );
  },
};
