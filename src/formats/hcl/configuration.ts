import { memoize } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { Entry, Value } from '../../core/value.js';
import { Rejection } from '../building.js';
import { readBody, type Block } from './body.js';
import { ANY, readType, type Type } from './types.js';

/** A `variable` block. */
export interface Variable {
  readonly name: string;
  readonly at: Span;
  readonly type: Type;
  readonly default: Value | undefined;
  /** False where `null` selects the default. */
  readonly nullable: boolean;
  readonly sensitive: boolean;
}

/** What is read of a `.tf` file. */
export interface Configuration {
  readonly variables: readonly Variable[];
  /** `name = value` outside any block, which Terraform refuses. */
  readonly topLevelArguments: readonly Entry[];
  readonly hasBlocks: boolean;
  /** It has a type in quotes, so it was written for Terraform 0.11, whose variables files follow other rules. */
  readonly isLegacy: boolean;
}

function argument(block: Block, name: string): Value | undefined {
  return block.arguments.find(({ key }) => key.value === name)?.value;
}

function isSet(block: Block, name: string, to: boolean): boolean {
  const value = argument(block, name);
  return value?.kind === 'boolean' && value.value === to;
}

function variableOf(block: Block): Variable[] {
  const type = argument(block, 'type');
  return block.labels.slice(0, 1).map(({ text, at }) => ({
    name: text,
    at,
    type: type?.kind === 'unknown' ? readType(type) : ANY,
    default: argument(block, 'default'),
    nullable: !isSet(block, 'nullable', false),
    sensitive: isSet(block, 'sensitive', true) || isSet(block, 'ephemeral', true),
  }));
}

/** Nothing if the file cannot be read: a module's syntax is Terraform's business. */
export const parseConfiguration = memoize((file: SourceFile): Configuration | undefined => {
  const body = readBody(file);
  if (body instanceof Rejection) return undefined;
  const declarations = body.blocks.filter(({ type }) => type.value === 'variable');
  return {
    variables: declarations.flatMap(variableOf),
    topLevelArguments: body.arguments,
    hasBlocks: body.blocks.length > 0,
    isLegacy: declarations.some(
      (block) =>
        argument(block, 'type')?.kind === 'string' || block.blocks.some(({ type }) => type.value === 'default'),
    ),
  };
});
