import type { Encoding } from './encoding.js';
/** A stretch of a file's text, in UTF-16 offsets. The end is exclusive. */
export interface Span {
    readonly file: SourceFile;
    readonly start: number;
    readonly end: number;
}
/** Both count from 1; the column is in UTF-16 units. */
export interface Position {
    readonly line: number;
    readonly column: number;
}
/** One step from derived text back towards what a person wrote. */
export interface Trace {
    readonly span: Span;
    /** The span holds the very characters that were traced, so an edit of one is an edit of the other. */
    readonly exact: boolean;
    /** Other places that took part, such as the template line that printed a variable. */
    readonly via?: readonly {
        readonly span: Span;
        readonly message: string;
    }[];
}
/** How a document that is no file came to be. */
export interface Derivation {
    /** Embedded text can be read in its file; rendered text exists nowhere, so findings quote it. */
    readonly kind: 'embedded' | 'rendered';
    /** What the document is called: a ConfigMap key, or the file that a heredoc or template writes. */
    readonly name: string;
    trace(start: number, end: number): Trace;
}
export interface SourceFileOptions {
    readonly encoding?: Encoding;
    readonly derivation?: Derivation;
}
/** The text of a file, without its byte order mark, or of a document derived from one. */
export declare class SourceFile {
    /** From the root, with forward slashes. A derived document has the path of the file that holds or renders it. */
    readonly path: string;
    readonly text: string;
    readonly encoding: Encoding;
    readonly derivation: Derivation | undefined;
    private lineStarts;
    constructor(path: string, text: string, { encoding, derivation }?: SourceFileOptions);
    get lineCount(): number;
    /** As for git, a stray carriage return among line feeds ends no line. */
    get lineEnding(): '\n' | '\r\n' | '\r';
    span(start: number, end: number): Span;
    position(offset: number): Position;
    offset({ line, column }: Position): number;
    /** A line without its line ending. */
    lineSpan(line: number): Span;
    lineText(line: number): string;
    private starts;
}
/** The text as it is written, quotes included. */
export declare function textOf({ file, start, end }: Span): string;
/** Climbs out of derived documents to the file that a person edits. */
export declare function traceToFile(from: Span): Required<Trace>;
