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
export const PASS_APPROVALS = "pass the operator's approvals with --approvals";
export const DROP_READ_ONLY = 'run without --read-only';

/** `timeout` is our own patience running out; `gone` is for good; `garbled` is one unusable reply. */
export class TransportFault extends Error {
  override readonly name = 'TransportFault';

  constructor(
    readonly kind: 'timeout' | 'gone' | 'garbled',
    message: string,
  ) {
    super(message);
  }
}

/** The error, with the last words of a child process, if there is one. */
export function withStderr(error: unknown, child: { takeStderr?(): string[] }): unknown {
  const tail = child.takeStderr?.() ?? [];
  if (error instanceof Error && tail.length > 0) error.message += ['\nits stderr ended with:', ...tail].join('\n  | ');
  return error;
}

export function closedFault(): TransportFault {
  return new TransportFault('gone', 'the connection to the endpoint is closed');
}

/** A request that was not sent, since an earlier one showed that no answer would come. */
export class GivenUp extends TransportFault {}

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

/** The endpoint answered, but not so that it can be tested. The command line exits 1. */
export class Untestable extends Error {
  override readonly name = 'Untestable';
}

export class NoSession extends Error {
  constructor(
    message: string,
    readonly code: string | null,
    /** Hardware has rightly refused it, for want of a person's approval. */
    readonly wantsApprovals = false,
  ) {
    super(message);
  }
}

/** Undefined where it throws. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
