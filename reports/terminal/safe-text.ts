/** Controls, format characters (bidi among them), lone surrogates, line separators, and the two that XML forbids. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF]/gu;

const SHORT_FORMS: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** As JSON writes it, so that JSON text stays JSON. */
function escaped(character: string): string {
  const units = character.split('').map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return SHORT_FORMS[character] ?? units.join('');
}

/** At most `max` UTF-16 units, ending in `…` if any were dropped. No character is split. */
export function cut(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** One line that can move no cursor and reorder no text: what would act unseen is spelt out. */
export function safeText(text: string, max: number = Number.POSITIVE_INFINITY): string {
  return cut(text, max).replace(UNSEEN, escaped);
}
