import { Unusable } from './unusable.js';

const ESCAPE = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|0[0-7]{0,2}|[0-3][0-7]{2}|[1-9]\d?|.)`;
const SET = String.raw`\[(?:\^|(?!\^))(?:\\.|[^\\])(?:\\.|[^\\\]])*\]`;
const GROUP = String.raw`\(\?#[^)]*\)|\(\?P<[A-Za-z_]\w*>|\(\?(?:<[=!]|.)?`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|${SET}|${GROUP}|\{(?:\d+|\d*,\d*)\}|.`, 'gsu');
const SET_MEMBER = new RegExp(`(${ESCAPE}|.)(?:-(${ESCAPE}|.))?`, 'gsu');

const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const ASCII_CLASSES = { d: '0-9', w: 'A-Za-z0-9_', s: String.raw`\t-\r ` };
const UNICODE_CLASSES = {
  d: String.raw`\p{Nd}`,
  w: String.raw`\p{L}\p{N}_`,
  s: String.raw`\p{White_Space}\x1c-\x1f`,
};
type Classes = typeof ASCII_CLASSES;

function codePoint(token: string): number {
  if (!token.startsWith('\\')) return token.codePointAt(0) ?? 0;
  const body = token.slice(1);
  if (/^[xuU]./.test(body)) return Number.parseInt(body.slice(1), 16);
  if (/^[0-7]+$/.test(body)) return Number.parseInt(body, 8);
  const point = CONTROLS[body] ?? (/^[A-Za-z\d]/.test(body) ? undefined : body.codePointAt(0));
  if (point === undefined) throw new Unusable(`the escape ${token} is not supported`);
  return point;
}

function literal(token: string): string {
  return `\\u{${codePoint(token).toString(16)}}`;
}

/** What is inside the brackets of `\d`, `\w` or `\s`, in either case. */
function classOf(token: string, classes: Classes): string | undefined {
  return /^\\[dws]$/i.test(token) ? classes[token.slice(1).toLowerCase() as keyof Classes] : undefined;
}

function translateSet(token: string, classes: Classes): string {
  const negated = token.startsWith('[^');
  let members = '';
  let complements = '';
  for (const [, from = '', to] of token.slice(negated ? 2 : 1, -1).matchAll(SET_MEMBER)) {
    const named = classOf(from, classes);
    if (to !== undefined) members += `${literal(from)}-${literal(to)}`;
    else if (named !== undefined && /[DWS]/.test(from)) complements += `|[^${named}]`;
    else members += named ?? literal(from);
  }
  if (complements === '') return `[${negated ? '^' : ''}${members}]`;
  return `(?:(?${negated ? '!' : '='}[${members}]${complements})[^])`;
}

function translateToken(token: string, flags: string): string {
  const classes = flags.includes('a') ? ASCII_CLASSES : UNICODE_CLASSES;
  const word = `[${classes.w}]`;
  const boundary = `(?<=${word})(?!${word})|(?<!${word})(?=${word})`;
  if (token === '.') return flags.includes('s') ? '[^]' : '[^\\n]';
  if (token === '^') return flags.includes('m') ? '(?<=^|\\n)' : '^';
  if (token === '$') return flags.includes('m') ? '(?=\\n|$)' : '(?=\\n?$)';
  if (token === '\\A') return '^';
  if (token === '\\Z') return '$';
  if (token === '\\b') return `(?=${boundary})`;
  if (token === '\\B') return `(?!^$|${boundary})`;
  if (/^(?:[()|*+?]|\(\?(?:[:=!]|<[=!])|\\[1-9]\d?)$/.test(token)) return token;
  if (token.startsWith('(?P<')) return '(';
  if (token === '[') throw new Unusable('a [ is never closed');
  if (token.startsWith('(?')) throw new Unusable(`a group that starts ${token} is not supported`);
  if (token.startsWith('[')) return translateSet(token, classes);
  if (/^\{./.test(token)) return token.replace('{,', '{0,');
  const named = classOf(token, classes);
  return named === undefined ? literal(token) : `[${/[DWS]/.test(token) ? '^' : ''}${named}]`;
}

/** Forms that both languages can write, but that Python refuses or reads differently. */
function refuseFalseFriends(tokens: readonly string[]): void {
  const repeats = (token = ''): boolean => /^(?:[*+?]|\{\d*,\d*\})$/.test(token);
  const open: string[] = [];
  let groupMayNotMatch = false;
  for (const [index, token] of tokens.entries()) {
    if (token.startsWith('(')) open.push(token);
    if (token === ')') open.pop();
    if (repeats(token) && open.some((group) => group.startsWith('(?<'))) {
      throw new Unusable('a look-behind must have a fixed width');
    }
    const isReference = /^\\[1-9]\d?$/.test(token);
    const closed = (): number => tokens.slice(0, index).filter((other) => /^\((?:\?P|$)/.test(other)).length;
    if (isReference && (groupMayNotMatch || open.length > 0 || Number(token.slice(1)) > closed())) {
      throw new Unusable('a reference to a group that may not have matched is not supported');
    }
    const isRepeatedGroup = token === ')' && /^(?:[*+?]|\{.)/.test(tokens[index + 1] ?? '');
    groupMayNotMatch ||= token === '|' || /^\(\?<?!/.test(token) || isRepeatedGroup;
  }
}

/** The expression that finds what Python's `re.search` finds. Throws where there is none. */
export function fromPython(pattern: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([aimsu]+)\)/.exec(pattern) ?? [];
  if (flags.includes('a') && /[iu]/.test(flags)) throw new Unusable(`the flags ${prefix} are not supported`);
  const tokens = (pattern.slice(prefix.length).match(TOKEN) ?? []).filter((token) => !/^\(\?#.*\)$/s.test(token));
  refuseFalseFriends(tokens);
  const source = tokens.map((token) => translateToken(token, flags)).join('');
  try {
    // Compiled alone first, so that a stray bracket cannot pair with one added below.
    const bare = new RegExp(source, flags.includes('i') ? 'iu' : 'u');
    // V8's own search also tries the middle of a surrogate pair.
    return new RegExp(`^[^]*?(?:${source})`, bare.flags);
  } catch (error) {
    // V8 quotes the translation, which the author never wrote; its last clause is the reason.
    throw new Unusable(String(error).split(': ').at(-1)?.toLowerCase());
  }
}
