import type { Diagnostic } from './diagnostic.js';
import type { Severity } from './finding.js';
import type { Subject } from './subject.js';
export type Reporter = (diagnostic: Diagnostic) => void;
/** File contents by path. */
export type ExampleFiles = Readonly<Record<string, string>>;
/** The manual shows `wrong` and `right`, and the tests run both. */
export interface RuleExample {
    /** The rest of the repository, which is not shown. */
    readonly given?: ExampleFiles;
    /** For a rule about changes: the base revision. */
    readonly before?: ExampleFiles;
    /** For a rule about dates: the day of the audit. */
    readonly today?: string;
    readonly wrong: ExampleFiles;
    readonly right: ExampleFiles;
}
export interface Rule<T = unknown> {
    /** `area/name`, in lower case with hyphens. */
    readonly id: string;
    readonly on: Subject<T>;
    readonly severity: Severity;
    /** One sentence that states what holds in a healthy repository. */
    readonly summary: string;
    /** Off unless the configuration or the `strict` preset turns it on. */
    readonly optIn?: boolean;
    /** Rules whose finding on the same line would only repeat this one. */
    readonly supersedes?: readonly string[];
    readonly example?: RuleExample;
    check(model: T, report: Reporter): void;
}
/** Declares a rule. `check` is called once for each model of the subject that it is `on`. */
export declare function defineRule<T>(rule: Rule<T>): Rule<T>;
