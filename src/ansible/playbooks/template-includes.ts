import { memoize } from '../../core/collections.js';
import { stringValue } from '../../core/make-value.js';
import type { SourceFile } from '../../core/source-file.js';
import { parseTemplateFile } from '../../formats/jinja/index.js';
import type { Body } from '../../formats/jinja/syntax.js';
import type { FileUse } from './file-uses.js';

const TAGS = ['include', 'import', 'from', 'extends'];

/** The templates that a template includes, imports or extends by a name that is written out. */
export const templatesNamedIn = memoize((file: SourceFile): readonly FileUse[] => {
  const within = (body: Body, isBranch: boolean): FileUse[] =>
    body.flatMap((statement): FileUse[] => {
      if (statement.type !== 'opaque' || !TAGS.includes(statement.tag)) {
        const parts = [
          ...('body' in statement ? statement.body : []),
          ...('otherwise' in statement ? statement.otherwise : []),
        ];
        return within(parts, isBranch || statement.type !== 'opaque');
      }
      const [name] = statement.reads;
      if (name?.type !== 'constant' || typeof name.value !== 'string') return [];
      const need = statement.binds.includes('missing') ? 'none' : isBranch ? 'maybe' : 'always';
      return [{ kind: 'template', by: 'jinja', need, name: stringValue(file.span(name.start, name.end), name.value) }];
    });
  return /\{%[-+]?\s*(?:include|import|from|extends)\b/.test(file.text)
    ? within(parseTemplateFile(file).body, false)
    : [];
});
