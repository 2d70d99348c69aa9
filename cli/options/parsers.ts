import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** Takes `A,B` and a repeated option alike. */
export function commaList(text: string, earlier: string[] = []): string[] {
  const items = text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError('It names nothing.');
  return [...earlier, ...items];
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** An option whose value is one of `choices`, in any letter case. */
export function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, `${description}: ${choices.join(', ')}`).argParser((text) => {
    const chosen = choices.find((known) => known.toLowerCase() === text.trim().toLowerCase());
    if (chosen === undefined) throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
    return chosen;
  });
}

/** The flag that commander stores under this key. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
