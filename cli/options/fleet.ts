import { InvalidArgumentError, Option } from 'commander';
import { claimOptions, policyOptions, type RunFlags, strictOptions, subjectOptions } from './groups.js';
import { commaList, repeated, wholeNumber } from './parsers.js';

export type Shard = { index: number; of: number };

const SHARED_KEYS = [
  'profile',
  'level',
  'requireLevel',
  'driverTests',
  'extended',
  'only',
  'strict',
  'readOnly',
  'timeout',
  'python',
] as const;

type Shared = Pick<RunFlags, (typeof SHARED_KEYS)[number]>;

export type FleetFlags = Shared & {
  specs?: string[];
  jobs?: number;
  subjectTimeout?: number;
  shard?: Shard;
  resume?: boolean;
  merge?: string[];
  baseline?: string;
  outDir?: string;
  json?: boolean;
  out?: string;
  html?: string;
  markdown?: string;
  junit?: string;
};

/** The options that mean nothing to --merge. */
export const RUNNING_KEYS = [...SHARED_KEYS, 'specs', 'jobs', 'subjectTimeout', 'shard', 'resume'] as const;

export function sharedRunFlags(flags: FleetFlags): Shared {
  return Object.fromEntries(SHARED_KEYS.filter((key) => flags[key] !== undefined).map((key) => [key, flags[key]]));
}

/** The keys of an entry of a fleet file. */
export function fleetEntryOptions(): Option[] {
  const barred = ['allowActuation', 'approvals', 'trace'];
  return [...subjectOptions(), ...claimOptions(), ...policyOptions(), ...strictOptions()].filter(
    (option) => !barred.includes(option.attributeName()),
  );
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    const number = wholeNumber(text);
    if (number < 1 || number > most) throw new InvalidArgumentError(`It must be from 1 to ${most}.`);
    return number;
  };
}

function shard(text: string): Shard {
  const [index = 0, of = 0] = /^(\d+) *\/ *(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index < 1 || index > of) throw new InvalidArgumentError('It must be I/N, with I from 1 to N.');
  return { index, of };
}

export function fleetOptions(): Option[] {
  return [
    ...fleetEntryOptions().filter((option) => SHARED_KEYS.some((key) => key === option.attributeName())),
    new Option('--only <ids>', 'just these tests, by id or glob; no report is then made').argParser(commaList),
    new Option('--specs <path>', 'run these specs; repeat it for each folder').argParser(repeated),
    new Option('--jobs <n>', 'subjects at a time (default: the cores, and one more)').argParser(upTo(256)),
    new Option('--subject-timeout <s>', 'give up on a subject after this many seconds (default 600)').argParser(
      upTo(86_400),
    ),
    new Option('--out-dir <folder>', "write each subject's report there, as NAME.json, as soon as it is done"),
    new Option('--resume', 'do only what --out-dir lacks'),
    new Option('--shard <i/n>', 'do only this part of the fleet').argParser(shard),
    new Option('--merge <folder...>', "run nothing, and join the shards' --out-dir folders"),
    new Option('--baseline <folder>', 'compare with the reports there; only a subject that got worse exits 5'),
    new Option('--out <file>', 'write the result as JSON'),
    new Option('--json', 'print the result as JSON, and nothing else on stdout'),
    new Option('--html <file>', "write it as one page, with each subject's in a folder beside it"),
    new Option('--markdown <file>', 'write it for a pull request'),
    new Option('--junit <file>', 'write it as JUnit XML, a case for each subject'),
  ];
}
