import { type Extent } from './syntax.js';
export interface Token extends Extent {
    readonly type: 'text' | 'open' | 'close' | 'name' | 'number' | 'string' | 'symbol' | 'end';
    /** As written, but a string is decoded, and `text` is left in the template. */
    readonly value: string;
}
export interface LexerOptions {
    /** Where the template starts, after any header. */
    readonly from: number;
    readonly trimBlocks: boolean;
    readonly lstripBlocks: boolean;
    /** Between `{{` and `}}` in a variable, Ansible takes a backslash in a string as itself. */
    readonly literalBackslashes: boolean;
}
export declare function templateTokens(text: string, options: LexerOptions): Token[];
export declare function expressionTokens(text: string): Token[];
