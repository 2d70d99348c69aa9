import { NOT_SAFE_EXIT } from '../interpreter/run/end-state.js';

export const EXIT = {
  ok: 0,
  refuted: 1,
  usage: 2,
  transport: 3,
  belowLevel: 5,
  notSafe: NOT_SAFE_EXIT,
  interrupted: 130,
} as const;

export const EXIT_MEANINGS: Record<keyof typeof EXIT, string> = {
  ok: 'the required level was achieved, or the command did what was asked',
  refuted:
    'no report could be made; a report is not valid or does not verify; a catch is not proven; a generated file is stale',
  usage: 'bad arguments, an unreadable input file, an output that cannot be written, or specs that do not compile',
  transport: 'the endpoint could not be reached before the tests',
  belowLevel:
    'the level is below the required one or there is none; a partial run did not pass; --strict met a failure; something is worse than its baseline; a fleet has a subject that did not pass',
  notSafe: 'the run actuated hardware whose safe state it cannot show, whatever else happened: go to the machine',
  interrupted: 'interrupted; no level is awarded',
};
