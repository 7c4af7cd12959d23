import { SourceFile, type Span } from '../../core/source-file.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery } from '../../workspace/query.js';
import { terraformDeployments } from './deployment.js';

const HOLDS_RESOURCES = /"(instances|primary)":/;

/** State files that describe machines. Each span is of an empty file, so that no report can quote the real text. */
export const stateFiles = defineQuery('Terraform state files', (db): Span[] =>
  (db.get(terraformDeployments).length > 0 ? db.files : []).flatMap((path) => {
    const state = path.replace(/\.backup$/, '');
    if (!state.endsWith('.tfstate') || reasonToLeave(db, state) !== undefined) return [];
    const file = db.sniff(path);
    return file instanceof SourceFile && HOLDS_RESOURCES.test(file.text)
      ? new SourceFile(file.path, '').span(0, 0)
      : [];
  }),
);
