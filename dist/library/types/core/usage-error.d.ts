/** The job cannot be done as asked: a bad option, a bad configuration, an unknown revision. Its message is for the user. */
export declare class UsageError extends Error {
    readonly name = "UsageError";
}
