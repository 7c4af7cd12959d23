import { SourceFile } from '../core/source-file.js';
export type UnreadableCause = 'missing' | 'dangling' | 'outside' | 'special' | 'binary' | 'too-large' | 'denied' | 'hidden';
export interface Unreadable {
    readonly cause: UnreadableCause;
    /** Completes "skipped: ...". */
    readonly reason: string;
}
/**
 * One revision of a repository. It follows links itself and only inside the root, and reads each file once.
 * Nothing else touches files, so a checkout, a base revision and a tree in memory take one path.
 */
export declare class Workspace {
    private readonly twinOf;
    private readonly listings;
    private readonly realFolders;
    private readonly texts;
    private sortedFiles;
    /** Every file and link that discovery looks at, sorted. The other methods also see what git ignores, as an installer would. */
    get files(): readonly string[];
    /** The file's text. Its `path` is the real one, which is where a finding belongs. */
    read(path: string): SourceFile | undefined;
    private load;
    private listing;
    private isEmptySubmodule;
    private entryKind;
    private resolve;
    private follow;
}
