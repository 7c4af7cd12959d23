import type { SourceFile } from '../../core/source-file.js';
import type { StringValue } from '../../core/value.js';
import { type LexerOptions } from './lexer.js';
import { type SyntaxFault, type Template } from './syntax.js';
export type Whitespace = Partial<Pick<LexerOptions, 'trimBlocks' | 'lstripBlocks'>>;
/** Whether Ansible would evaluate this text. */
export declare function hasTemplate(text: string): boolean;
/** A file as Ansible's `template` task reads it. */
export declare function parseTemplateFile(file: SourceFile, whitespace?: Whitespace): Template;
/**
 * The faults that a file's first one hides, where each lies in `{{ }}` on a line of its own. None if there are many or
 * the rest does not parse, since they then have one cause, such as braces that are meant for another tool.
 */
export declare function laterFaults(template: Template): SyntaxFault[];
/** The text of a variable or of a task's argument. */
export declare const parseTemplateValue: (key: StringValue) => Template;
/** An expression without braces, as under `when`. It reads as a template that prints it. */
export declare const parseCondition: (key: StringValue) => Template;
