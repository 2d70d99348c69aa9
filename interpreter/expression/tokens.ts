import { refuse, type Span } from './types.js';

/** `reach` is the end of the matching bracket for one that opens, and otherwise the token's own end. */
type Token = Span & { text: string; reach: number };

const SKIPPED = /\s+|\/\*[\s\S]*?\*\//y;
const REGEX = /\/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\[])+\/[im]*/y;
const QUOTED = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/sy;
const NUMBER = /\d+(?:\.\d+)?(?:[Ee][-+]?\d+)?/y;
const WORD = /[^\s.[\]{}(),@#;:?+\-*/%|=<>^&!~]+/y;
const OPERATOR = /\.\.|:=|[!<>]=|\*\*|~>|\?[:?]|./sy;
const BEFORE_OPERAND = /^(?:[([{,;:?=]|:=|!=|~>|\?\?)$/;
const FIELD = /^(?!(?:and|or|in)$)[\p{L}_]/u;

/** JSONata's tree says only where one token of each node ends. This recovers the spans. */
export class Tokens {
  private readonly tokens: Token[] = [];
  private readonly indexByEnd = new Map<number, number>();

  constructor(private readonly source: string) {
    const open: Token[] = [];
    for (let start = 0; start < source.length; ) {
      const skipped = this.read(start, [SKIPPED]);
      const mayBeRegex = BEFORE_OPERAND.test(this.tokens.at(-1)?.text ?? '(');
      const text = skipped || this.read(start, [...(mayBeRegex ? [REGEX] : []), QUOTED, NUMBER, WORD, OPERATOR]);
      const token = { text, start, end: start + text.length, reach: start + text.length };
      start = token.end;
      if (skipped) continue;
      this.indexByEnd.set(token.end, this.tokens.push(token) - 1);
      if (/^[([{]$/.test(text)) open.push(token);
      const opener = /^[)\]}]$/.test(text) ? open.pop() : undefined;
      if (opener) opener.reach = token.end;
    }
  }

  /** The token that ends at `position`, or its neighbour `offset` tokens on, with all that it brackets. */
  at(position: number | undefined, offset = 0): Span & { text: string } {
    const token = this.tokens[(this.indexByEnd.get(position ?? -1) ?? Number.NaN) + offset];
    if (token) return { text: token.text, start: token.start, end: token.reach };
    const end = Math.min(Math.max(position ?? this.source.length, 1), this.source.length);
    return { text: '', start: Math.max(end - 1, 0), end };
  }

  /** Slips that are valid JSONata and that its tree no longer shows. */
  refuseSlips(): void {
    this.tokens.forEach((token, index) => {
      if (/^\d+$/.test(token.text) && BigInt(token.text) > 2n ** 53n) {
        refuse(token, 'inexact-integer', `${token.text} is beyond 2^53, where integers are no longer exact`);
      }
      const [dash, next] = [this.tokens[index + 1], this.tokens[index + 2]];
      if (!FIELD.test(token.text) || dash?.text !== '-' || next?.start !== token.end + 1 || !FIELD.test(next.text))
        return;
      const name = this.read(token.start, [/[\p{L}\p{N}_-]+/uy]);
      const span = { start: token.start, end: token.start + name.length };
      refuse(
        span,
        'hyphenated-name',
        `${name} is read as a subtraction`,
        `write a field's name in backticks: \`${name}\``,
      );
    });
  }

  private read(start: number, patterns: RegExp[]): string {
    for (const pattern of patterns) {
      pattern.lastIndex = start;
      const match = pattern.exec(this.source);
      if (match) return match[0];
    }
    return '';
  }
}

export function cover(...spans: Span[]): Span {
  return spans.reduce(
    (whole, { start, end }) => ({ start: Math.min(whole.start, start), end: Math.max(whole.end, end) }),
    { start: Number.POSITIVE_INFINITY, end: 0 },
  );
}
