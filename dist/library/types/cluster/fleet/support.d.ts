/** The day of an audit, as `YYYY-MM-DD`. Without it, no result depends on the date. */
export declare const auditDay: import("../../workspace/query.js").Query<string | undefined, undefined>;
export declare const NEWEST_KUBERNETES: string;
export interface Support {
    readonly release: string;
    readonly ends: string;
    readonly status: 'supported' | 'ending' | 'ended';
    /** Minor releases between it and the newest in the table. */
    readonly behind: number;
}
/** Nothing for a release that the table lacks. */
export declare function supportOf(kubernetesVersion: string, today: string): Support | undefined;
export declare function oldestSupported(today: string): string | undefined;
