import { isIP } from 'node:net';
import { replace } from '../../core/fix.js';
import { maskedName } from '../../core/secrets.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { iniStatements, type Piece } from '../../formats/ini/index.js';
import { groupBy } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { Builder } from './builder.js';
import type { Graph, GroupNode } from './graph.js';
import type { Refusal } from './notes.js';

/** A group that is used before `[name]` or `[name:children]` declares it. */
export interface Undeclared {
  readonly name: string;
  readonly at: Span;
  /** The groups that list it as a child; none if it was first met in a `:vars` header. */
  readonly parents: { readonly group: GroupNode; readonly at: Span }[];
}

/** More faults than this mean that the file is something else. */
const MOST_PROBLEMS = 10;

function spanOfPiece({ file, start, end }: Piece): Span {
  return { file, start, end };
}

/** Reads an INI inventory, and returns the groups that it uses but never declares. */
export function readIni(file: SourceFile, builder: Builder): Undeclared[] {
  const { graph, notes } = builder;
  const pending = new Map<string, Undeclared>();
  let group = graph.ungrouped;

  function declare(child: GroupNode): void {
    const settled = [child];
    for (const each of settled) {
      for (const { group: parent, at } of pending.get(each.name)?.parents ?? []) {
        builder.addChild(parent, each, at);
        if (pending.get(parent.name)?.parents.length) settled.push(parent);
      }
      pending.delete(each.name);
    }
  }

  for (const statement of iniStatements(file)) {
    if (statement.kind === 'hosts') {
      const { pattern, variables } = statement;
      builder.addHosts(pattern.text, spanOfPiece(pattern), group, variables);
    } else if (statement.kind === 'vars') builder.setGroupVariable(group, statement.variable);
    else if (statement.kind === 'problem') notes.problems.push(statement.problem);
    else if (statement.kind === 'children') {
      const [name, at] = [statement.group.text, spanOfPiece(statement.group)];
      const child = graph.groups.get(name);
      if (child) builder.addChild(group, child, at);
      else if (pending.has(name)) pending.get(name)?.parents.push({ group, at });
      else pending.set(name, { name, at, parents: [{ group, at }] });
    } else {
      const [name, at] = [builder.groupName(statement.group.text), spanOfPiece(statement.group)];
      if (statement.holds === 'vars' && !graph.groups.has(name) && !pending.has(name))
        pending.set(name, { name, at, parents: [] });
      group = builder.addGroup(name, at);
      if (statement.holds !== 'vars' && pending.has(name)) {
        group.at = at;
        declare(group);
      }
    }
    if (builder.isFull || notes.problems.length + notes.refusals.length >= MOST_PROBLEMS) break;
  }
  // A line that could not be read may be the declaration.
  return notes.rejected ? [] : [...pending.values()];
}

/** Worded after the last source, to tell a group that comes too late from one that never does. One move fixes all of a kind. */
export function undeclaredRefusals(
  undeclared: readonly Undeclared[],
  graph: Graph,
  declared: ReadonlySet<string>,
): (Refusal & { readonly help: string })[] {
  const faults = groupBy(undeclared, ({ name, at, parents }) => {
    if (graph.groups.has(name) && graph.groups.get(name)?.at.file !== at.file) return at.file;
    return (isHostName(name, graph) ? parents[0]?.group : undefined) ?? at;
  });
  return [...faults.values()].slice(0, MOST_PROBLEMS).map(([first]) => undeclaredRefusal(first, graph, declared));
}

function isHostName(name: string, { hosts }: Graph): boolean {
  return hosts.has(name) || isIP(name) !== 0;
}

function undeclaredRefusal(
  { name, at, parents }: Undeclared,
  graph: Graph,
  declared: ReadonlySet<string>,
): Refusal & { readonly help: string } {
  const parent = parents[0]?.group.name;
  const use = parent === undefined ? `[${name}:vars] is for the group` : `[${parent}:children] lists the group`;
  const reported = `It reports ${parent === undefined ? '"not valid for undefined group"' : '"includes undefined group"'}.`;
  const common = { kind: 'undefined-group', at, identity: name } as const;
  const later = graph.groups.get(name);
  if (later && later.at.file !== at.file)
    return {
      ...common,
      message: `${use} ${quote(name)}, which is not defined until a file that is read later, ${later.at.file.path}`,
      help: `${reported} The files of an inventory are read in order of name: rename this one so that it sorts last, or declare an empty [${name}] here.`,
      related: [{ at: later, message: 'defined here, too late' }],
    };
  if (parent !== undefined && isHostName(name, graph))
    return {
      ...common,
      message: `[${parent}:children] lists ${quote(name)}, which is a host and not a group`,
      help: `${reported} List hosts under [${parent}], without ":children".`,
    };
  const meant = didYouMean(
    name,
    [...declared].filter((group) => group !== parent),
  );
  return {
    ...common,
    message: `${use} ${quote(name)}, which is not defined${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
    help: `${reported} Correct the name, or declare the group with a [${maskedName(name)}] section, which may be empty.`,
    fix: meant === undefined ? undefined : replace(at, meant, 'unsafe'),
  };
}
