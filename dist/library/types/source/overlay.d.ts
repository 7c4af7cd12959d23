import { Workspace } from './workspace.js';
/** A file's text or bytes, a symbolic link, an executable file, or a submodule with its commit. */
export type MemoryEntry = string | Uint8Array | {
    readonly link: string;
} | {
    readonly executable: string | Uint8Array;
} | {
    readonly submodule: string;
};
/** A repository that exists only in memory, keyed by path from the root. */
export declare function memoryWorkspace(files: Readonly<Record<string, MemoryEntry>>): Workspace;
/** `under` with some paths replaced or, where the entry is null, absent. Unchanged files are read and parsed once for both. */
export declare function overlayWorkspace(under: Workspace, changes: ReadonlyMap<string, MemoryEntry | null>): Workspace;
