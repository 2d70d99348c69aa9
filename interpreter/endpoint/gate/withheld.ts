/** A message that was not sent. It ends its test as a skip. */
export class Withheld extends Error {
  override readonly name = 'Withheld';

  constructor(
    reason: string,
    readonly remedy?: string,
  ) {
    super(reason);
  }
}

export const ALLOW_ACTUATION = 'make sure that the machine is free to move, then run with --allow-actuation';
export const DROP_READ_ONLY = 'run without --read-only';
