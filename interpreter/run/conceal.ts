import type { Diagnostic } from '../../schemas/diagnostic.js';
import { isObject, type Json } from '../../schemas/json.js';
import type { Exchange, TestOutcome } from '../../schemas/result.js';

/** Takes a secret out of text that is about to leave the run. Tests judge replies as they came. */
export type Conceal = (text: string) => string;

const MARK = '[token]';
/** A token shorter than this may well be part of an ordinary word, which is then left alone. */
const SHORT = 8;
const SHORTEST_STUMP = 4;

export function concealing(token: string): Conceal {
  const inJson = JSON.stringify(token).slice(1, -1);
  const spellings = new Set([token, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(token)]);
  return (text) =>
    [...spellings].reduce((rest, spelling) => withoutStumps(withoutWhole(rest, spelling), spelling), text);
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

export function concealExchange(exchange: Exchange, conceal: Conceal): Exchange {
  const { request, reply, problem, raised } = exchange;
  return {
    ...exchange,
    request: concealJson(request, conceal),
    reply: reply && concealJson(reply, conceal),
    problem: problem && conceal(problem),
    raised: raised && { ...raised, error: conceal(raised.error) },
  };
}

function concealFailure(failure: Diagnostic, conceal: Conceal): Diagnostic {
  const { message, place, notes, suggestion } = failure;
  return {
    ...failure,
    message: conceal(message),
    notes: notes?.map(conceal),
    suggestion: suggestion && conceal(suggestion),
    place: place && {
      ...place,
      excerpt: place.excerpt.map((line) => ({
        ...line,
        marks: line.marks.map((mark) => ({ ...mark, label: mark.label && conceal(mark.label) })),
      })),
    },
  };
}

/** Only what may quote the endpoint is touched, so no token can alter a verdict. Exchanges come concealed. */
export function concealOutcome(outcome: TestOutcome, conceal: Conceal): TestOutcome {
  const { entry, failures, skips } = outcome;
  const { detail, mhs_code } = entry;
  return {
    ...outcome,
    entry: { ...entry, ...(detail && { detail: conceal(detail) }), ...(mhs_code && { mhs_code: conceal(mhs_code) }) },
    failures: failures.map((failure) => concealFailure(failure, conceal)),
    skips: skips.map(({ reason, remedy }) => ({ reason: conceal(reason), remedy: remedy && conceal(remedy) })),
  };
}
