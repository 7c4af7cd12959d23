import { type Store } from './store.js';
import { Workspace } from './workspace.js';
/** A file's text or bytes, a symbolic link, an executable file, or a submodule with its commit. */
export type MemoryEntry = string | Uint8Array | {
    readonly link: string;
} | {
    readonly executable: string | Uint8Array;
} | {
    readonly submodule: string;
};
/** A file or link of a git tree. `blob` gives nothing where its content cannot be had. */
interface StoredEntry {
    readonly mode: string;
    readonly blob: () => Buffer | undefined;
}
/** What takes the place of a path; null removes it. */
export type Change = MemoryEntry | StoredEntry | null;
/** A repository that exists only in memory, keyed by path from the root. */
export declare function memoryWorkspace(files: Readonly<Record<string, MemoryEntry>>): Workspace;
/** `under` with some paths replaced or, where the entry is null, absent. Unchanged files are read and parsed once for both. */
export declare function overlayWorkspace(under: Workspace, changes: ReadonlyMap<string, Change>): Workspace;
export declare function overlayStore(under: Store, changes: ReadonlyMap<string, Change>): Store;
export {};
