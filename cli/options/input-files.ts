import type { RunFlags } from './groups.js';

/** Each word, and each `--key=value`'s value, may name a file that the child reads or writes. */
function wordsOf(command: string): string[] {
  return [...command.matchAll(/"([^"]*)"|'([^']*)'|(?:\\ |[^\s"'=])+/g)].map(
    ([word, double, single]) => double ?? single ?? word.replaceAll('\\ ', ' '),
  );
}

/** The files that a run's options name. */
export function inputFiles(flags: RunFlags): (string | undefined)[] {
  const { fixtures, approvals, bundle, siteLimits, knownFailures, tokenFile, ca, cert, key, factory } = flags;
  return [
    ...[
      fixtures,
      approvals,
      bundle,
      siteLimits,
      knownFailures,
      tokenFile,
      flags.agentTokenFile,
      ca,
      cert,
      key,
      factory,
    ],
    flags.baseline,
    ...(flags.manifest ?? []),
    ...wordsOf(flags.command ?? ''),
  ];
}
