/** Does `work`, unless it has been done under this key with the same variables. */
type Share = <T>(key: object, work: () => T) => T;
/** Makes the whole template unknown. */
export declare const ABANDONED: Error;
export declare function giveUp(): never;
/** What `work` gives, or nothing if it gives up. */
export declare function attempt<T>(work: () => T): T | undefined;
/** Bounds the time, depth and memory of one evaluation. Text is paid for by its length. */
export declare class Budget {
    spent: number;
    wentTooDeep: boolean;
    /** Spares work that an earlier evaluation has done. */
    readonly share: Share | undefined;
    private depth;
    private readonly steps;
    constructor(steps?: number, share?: Share);
    get isExhausted(): boolean;
    spend(steps: number): void;
    spendText(length: number): void;
    /** Whether loops and calls used up a full budget, and not the mere length of `text`. */
    isExhaustedBeyond(text: string): boolean;
    /** One step, one level down. */
    nested<T>(work: () => T): T;
}
export {};
