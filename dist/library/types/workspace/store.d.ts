/** `other` is a pipe, a socket, a device or an empty submodule, which is never opened. */
export type EntryKind = 'file' | 'folder' | 'link' | 'other';
export interface Content {
    /** The whole file, or its opening if it is longer than was asked for. */
    readonly bytes: Uint8Array;
    readonly size: number;
}
/** Thrown for a file that git lists, but whose content is neither checked out nor among its objects. */
export declare class ContentMissing extends Error {
}
/** Where a workspace's bytes come from. It is asked only for paths that pass through no link. */
export interface Store {
    /** The files and links that discovery looks at: in a git work tree, those that git does not ignore. */
    files(): readonly string[];
    /** Submodule folders and the commits that they are pinned to. */
    submodules(): ReadonlyMap<string, string>;
    list(folder: string): ReadonlyMap<string, EntryKind>;
    /** Throws where the file cannot be read. */
    read(path: string, maxBytes: number): Content;
    linkText(path: string): string;
    isExecutable(path: string): boolean;
    /** Why git could not be asked about a work tree, if it could not. */
    gitFailure?(): string | undefined;
    /** Replaces a file in one step. Absent where the store is read-only. */
    write?(path: string, bytes: Uint8Array): void;
}
