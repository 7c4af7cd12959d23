import { defineSubject } from '../../finding/subject.js';
import { SourceFile, type Span } from '../../source/source-file.js';
import type { Context } from '../system.js';

/** State files that describe machines. Each span is of an empty stand-in, so that no report can quote the real text. */
export const stateFiles = defineSubject<Span>('Terraform state files');

const HOLDS_RESOURCES = /"(instances|primary)":/;

export function addStateFiles(context: Context): void {
  for (const path of context.workspace.files) {
    const state = path.replace(/\.backup$/, '');
    if (!state.endsWith('.tfstate') || context.reasonToLeave(state) !== undefined) continue;
    const file = context.workspace.sniff(path);
    if (file instanceof SourceFile && HOLDS_RESOURCES.test(file.text))
      context.add(stateFiles, new SourceFile(file.path, '').span(0, 0));
  }
}
