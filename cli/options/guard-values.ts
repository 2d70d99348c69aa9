import type { Command, Option } from 'commander';
import { commaList, repeated } from './parsers.js';

/** `-`, `-x` and `--json`, but not the expression `-1`. */
const LIKE_AN_OPTION = /^--?([a-z][\w-]*(=.*)?)?$/i;

/** Commander takes the next word for a value even if it is an option, and keeps the last of two values. */
export function guardValues(command: Command, option: Option): void {
  if (!option.required) return;
  const takesMany = option.variadic || option.parseArg === commaList || option.parseArg === repeated;
  let earlier: unknown;
  command.on(`option:${option.name()}`, (text: string) => {
    if (LIKE_AN_OPTION.test(text))
      command.error(`error: ${option.long} needs a value, and ${text} is none; a file of that name is ./${text}`);
    const value: unknown = command.getOptionValue(option.attributeName());
    if (!takesMany && earlier !== undefined && earlier !== value)
      command.error(`error: ${option.long} is given twice, and takes one value; leave one out`);
    earlier = value;
  });
}
