import type { Span } from '../../core/source-file.js';
/** Offsets in the template's own text. */
export interface Extent {
    readonly start: number;
    readonly end: number;
}
export interface Arguments {
    readonly positional: readonly Expression[];
    readonly keywords: readonly (readonly [string, Expression])[];
    /** `*args` and `**kwargs`. */
    readonly spread: readonly Expression[];
}
/** A filter or a test, by its name without `ansible.builtin.`. */
export interface Application extends Extent {
    readonly type: 'filter' | 'test';
    readonly name: string;
    readonly input: Expression;
    readonly args: Arguments;
}
export type Expression = Application | (Extent & ({
    readonly type: 'constant';
    readonly value: string | boolean | null;
} | {
    readonly type: 'number';
    readonly value: number;
    readonly integer: boolean;
} | {
    readonly type: 'name';
    readonly name: string;
} | {
    readonly type: 'list' | 'tuple';
    readonly items: readonly Expression[];
} | {
    readonly type: 'dict';
    readonly pairs: readonly (readonly [Expression, Expression])[];
} | {
    readonly type: 'member';
    readonly of: Expression;
    readonly key: Expression;
    readonly dotted: boolean;
} | {
    readonly type: 'slice';
    readonly of: Expression;
    readonly bounds: readonly (Expression | undefined)[];
} | {
    readonly type: 'call';
    readonly callee: Expression;
    readonly args: Arguments;
} | {
    readonly type: 'unary';
    readonly operator: string;
    readonly operand: Expression;
} | {
    readonly type: 'binary';
    readonly operator: string;
    readonly left: Expression;
    readonly right: Expression;
} | {
    readonly type: 'conditional';
    readonly condition: Expression;
    readonly whenTrue: Expression;
    readonly whenFalse: Expression | undefined;
}));
export type ExpressionOf<T extends Expression['type']> = Expression & {
    readonly type: T;
};
export type Body = readonly Statement[];
export type Statement = Extent & ({
    readonly type: 'text';
} | {
    readonly type: 'print' | 'do';
    readonly value: Expression;
} | {
    readonly type: 'if';
    readonly condition: Expression;
    readonly body: Body;
    readonly otherwise: Body;
} | {
    readonly type: 'for';
    readonly target: Expression;
    readonly source: Expression;
    readonly condition: Expression | undefined;
    readonly body: Body;
    readonly otherwise: Body;
} | {
    readonly type: 'set';
    readonly target: Expression;
    readonly value: Expression;
} | {
    readonly type: 'capture';
    readonly target: Expression;
    readonly body: Body;
} | {
    readonly type: 'macro';
    readonly name: string;
    readonly parameters: readonly (readonly [string, Expression | undefined])[];
    readonly body: Body;
}
/** A tag that is parsed for the names in it, and never evaluated. */
 | {
    readonly type: 'opaque';
    readonly tag: string;
    readonly reads: readonly Expression[];
    readonly binds: readonly string[];
    readonly body: Body;
});
export type StatementOf<T extends Statement['type']> = Statement & {
    readonly type: T;
};
export interface SyntaxFault extends Extent {
    /** `unsupported` text may be valid: it uses what this parser does not know, or exceeds a limit. */
    readonly kind: 'unclosed' | 'invalid' | 'unsupported';
    readonly message: string;
    /** The message completes "This template ...", and names the limit. */
    readonly exceedsLimit: boolean;
    /** Only an extension that does not come with Jinja could make it valid. */
    readonly isForeignTag?: boolean;
}
export interface Template {
    readonly text: string;
    /** Empty if there is a fault. */
    readonly body: Body;
    readonly fault: SyntaxFault | undefined;
    /** Where a stretch of the text is written. For a template inside a string value, that is the whole value. */
    readonly locate: (extent: Extent) => Span;
}
export declare class TemplateSyntaxError extends Error {
    readonly fault: SyntaxFault;
    constructor(kind: SyntaxFault['kind'], message: string, { start, end }: Extent, more?: Partial<SyntaxFault>);
}
export declare function limitExceeded(excess: string, extent: Extent): TemplateSyntaxError;
export declare function argumentsOf({ positional, keywords, spread }: Arguments): Expression[];
export declare function operandsOf(node: Expression): readonly Expression[];
/** The names that assigning to `target` binds. */
export declare function boundBy(target: Expression): string[];
