/** A schema or a pattern that cannot be given the meaning it has to the OpenMHS SDK. */
export class Unusable extends Error {}

/** A piece of an endpoint's text, short enough for a message. */
export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}
