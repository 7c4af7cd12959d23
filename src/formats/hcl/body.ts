import { replace } from '../../core/fix.js';
import { quote } from '../../core/wording.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { StringValue, Value } from '../../core/value.js';
import { attempt, type Rejection } from '../building.js';
import { ExpressionReader, type Reference } from './expressions.js';
import { terraformStops, unclosed, unexpected } from './mistakes.js';
import { Scanner, type Token } from './scanner.js';

interface Argument {
  readonly key: StringValue;
  readonly value: Value;
  readonly references: readonly Reference[];
}

export interface Block extends Body {
  readonly type: StringValue;
  readonly labels: readonly { readonly text: string; readonly at: Span }[];
}

export interface Body {
  readonly arguments: readonly Argument[];
  readonly blocks: readonly Block[];
}

function nameOf({ text, file, start, end }: Token): StringValue {
  return { kind: 'string', value: text, style: 'plain', file, start, end };
}

class BodyReader {
  private readonly scanner: Scanner;
  private readonly expressions: ExpressionReader;

  constructor(file: SourceFile) {
    this.scanner = new Scanner(file);
    this.expressions = new ExpressionReader(this.scanner);
  }

  /** Reads to the end of the file, or to the brace that closes `opening`. */
  read(opening?: Token): Body {
    const { scanner } = this;
    const found: Argument[] = [];
    const blocks: Block[] = [];
    for (;;) {
      scanner.skipNewlines();
      if (opening && scanner.accept('}')) break;
      const token = scanner.next();
      if (token.kind === 'end' && opening) unclosed(opening, '}');
      if (token.kind === 'end') break;
      if (token.kind !== 'name')
        unexpected(token, {
          message: token.text === '"' ? 'a variable name cannot be in quotes' : 'this line does not start with a name',
          help: terraformStops('Argument or block definition required', 'Write each variable as name = value.'),
        });
      const name = nameOf(token);
      if (scanner.accept('=')) found.push(this.argument(name));
      else blocks.push(this.block(name));
      this.endOfLine(name, opening);
    }
    return { arguments: found, blocks };
  }

  private argument(key: StringValue): Argument {
    const value = this.expressions.read();
    return { key, value, references: this.expressions.references.splice(0) };
  }

  private block(type: StringValue): Block {
    const { scanner } = this;
    const labels: Block['labels'][number][] = [];
    while (scanner.peek().kind === 'name' || scanner.peek().text === '"') {
      const label = scanner.peek().kind === 'name' ? nameOf(scanner.next()) : this.expressions.read();
      labels.push({ text: label.kind === 'string' ? label.value : '', at: label });
    }
    const opening = scanner.next();
    if (opening.text === '{') return { type, labels, ...scanner.nested(opening, () => this.read(opening)) };
    const isYaml = opening.text === ':' && labels.length === 0;
    unexpected(opening, {
      at: type,
      // A lone word may be the rest of a secret that was broken across lines.
      message: isYaml ? `${quote(type.value)} is followed by ":" instead of "="` : 'this name has no "=" after it',
      help: terraformStops('Argument or block definition required', 'Write each variable as name = value.'),
      fix: isYaml ? replace(opening, ' =', 'safe') : undefined,
    });
  }

  private endOfLine(name: StringValue, opening: Token | undefined): void {
    const next = this.scanner.peek();
    if (next.kind === 'newline' || next.kind === 'end' || (opening && next.text === '}')) return;
    unexpected(
      next,
      next.text === ','
        ? {
            message: `a comma follows the value of ${quote(name.value)}`,
            help: terraformStops(
              'Unexpected comma after argument',
              'Give each variable its own line, and a list its [ ].',
            ),
            fix: /^[ \t]*(?:\r?\n|#|$)/.test(next.file.text.slice(next.end, next.end + 100))
              ? replace(next, '', 'safe')
              : undefined,
          }
        : {
            message: `more text follows the value of ${quote(name.value)}`,
            help: terraformStops('Missing newline after argument', 'Give each variable its own line, and quote text.'),
          },
    );
  }
}

/** The arguments and blocks of a file, or the first reason why it has none. */
export function readBody(file: SourceFile): Body | Rejection {
  return attempt(() => new BodyReader(file).read());
}
