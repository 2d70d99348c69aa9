import { isObject, type Json } from '../../schemas/json.js';

/** Takes a secret out of text that is about to leave the run. Tests judge replies as they came. */
export type Conceal = (text: string) => string;

const MARK = '[token]';
/** A token shorter than this may well be part of an ordinary word, which is then left alone. */
const SHORT = 8;
const SHORTEST_STUMP = 4;

/** The longer token goes first, as one may hold the other. */
export function concealing(...tokens: string[]): Conceal {
  const spellings = tokens.sort((one, other) => other.length - one.length).flatMap(spellingsOf);
  return (text) => spellings.reduce((rest, spelling) => withoutStumps(withoutWhole(rest, spelling), spelling), text);
}

function spellingsOf(token: string): string[] {
  const inJson = JSON.stringify(token).slice(1, -1);
  return [...new Set([token, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(token)])];
}

function withoutWhole(text: string, secret: string): string {
  return text.replaceAll(secret, (_, at: number) => {
    const neighbours = text.charAt(at - 1) + text.charAt(at + secret.length);
    return secret.length < SHORT && /[a-z\d]/i.test(neighbours) ? secret : MARK;
  });
}

/** Text that was cut short ends in `…`, and the cut may have gone through the secret. */
function withoutStumps(text: string, secret: string): string {
  const pieces = text.split('…');
  const hidden = pieces.slice(0, -1).map((piece) => {
    for (let length = Math.min(secret.length - 1, piece.length); length >= SHORTEST_STUMP; length--) {
      if (piece.endsWith(secret.slice(0, length))) return piece.slice(0, -length) + MARK;
    }
    return piece;
  });
  return [...hidden, pieces.at(-1)].join('…');
}

export function concealJson(value: Json, conceal: Conceal): Json {
  if (typeof value === 'string') return conceal(value);
  if (Array.isArray(value)) return value.map((item) => concealJson(item, conceal));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [conceal(name), member && concealJson(member, conceal)]),
  );
}

/** The members of an exchange, and of an outcome, that may quote the endpoint. */
const QUOTING = /^(request|reply|problem|error|detail|mhs_code|message|notes|suggestion|label|reason|remedy)$/;

/** Nothing else is touched, so no token can alter a verdict. The `exchanges` of an outcome come concealed. */
export function concealQuotes<Part extends Json | undefined>(part: Part, conceal: Conceal): Part {
  if (Array.isArray(part)) return part.map((item) => concealQuotes(item, conceal)) as Part;
  if (!isObject(part)) return part;
  const members = Object.entries(part).map(([name, member]) => {
    if (!member || name === 'exchanges') return [name, member];
    return [name, QUOTING.test(name) ? concealJson(member, conceal) : concealQuotes(member, conceal)];
  });
  return Object.fromEntries(members);
}
