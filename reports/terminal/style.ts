import picocolors from 'picocolors';
import type { Verdict } from '../../schemas/result.js';

/** The caller decides on colour; no renderer looks at the terminal or the environment. */
export type Style = { colour: boolean };

type Palette = ReturnType<typeof picocolors.createColors>;

const COLOURED = picocolors.createColors(true);
const PLAIN = picocolors.createColors(false);
const VERDICT_COLOURS = { pass: 'green', fail: 'red', warn: 'yellow', skip: 'cyan' } as const;

export function palette(style: Style): Palette {
  return style.colour ? COLOURED : PLAIN;
}

export function verdictWord(verdict: Verdict, style: Style): string {
  const paint = palette(style);
  return paint.bold(paint[VERDICT_COLOURS[verdict]](verdict.toUpperCase()));
}
