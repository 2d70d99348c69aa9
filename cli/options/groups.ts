import { Option } from 'commander';
import { REFERENCE_NAMES } from '../../schemas/reference-names.js';
import { LEVELS, type Level, PROFILES, type Profile } from '../../schemas/result.js';
import { choice, repeated, wholeNumber } from './parsers.js';

export type ReferenceFlags = {
  testProfile?: boolean;
  noise?: boolean;
  seed?: number;
  bundle?: string;
  siteLimits?: string;
};

export type SubjectFlags = ReferenceFlags & {
  endpoint?: string;
  tokenFile?: string;
  agentTokenFile?: string;
  ca?: string;
  cert?: string;
  key?: string;
  command?: string;
  fresh?: boolean;
  harness?: boolean;
  factory?: string;
  package?: string;
  python?: string;
  reference?: string;
  manifest?: string[];
};

export type PolicyFlags = {
  allowActuation?: boolean;
  readOnly?: boolean;
  fixtures?: string;
  approvals?: string;
  timeout?: number;
  sourceCommit?: string;
  trace?: boolean;
};

export type OutputFlags = { html?: string; junit?: string; badge?: string; strict?: boolean; knownFailures?: string };

export type RunFlags = SubjectFlags &
  PolicyFlags &
  OutputFlags & {
    profile?: Profile;
    level?: Level;
    requireLevel?: Level;
    extended?: boolean;
    driverTests?: boolean;
    only?: string[];
    baseline?: string;
    bail?: boolean;
    quiet?: boolean;
    out?: string;
    json?: boolean;
    watch?: boolean;
  };

export function referenceOptions(): Option[] {
  return [
    new Option('--test-profile', 'conveyor and bench: also serve the test hooks'),
    new Option('--noise', 'arm: add seeded noise'),
    new Option('--seed <n>', 'arm with --noise: the seed (default 0)').argParser(wholeNumber),
    new Option('--bundle <file>', 'replay: the recording to serve'),
    new Option('--site-limits <file>', "a reference subject or a package: the operator's overlay of limits"),
  ];
}

export function subjectOptions(): Option[] {
  return [
    new Option('--endpoint <url>', 'test the endpoint at this URL; a bearer token is taken from MHS_TOKEN'),
    new Option('--token-file <file>', 'with --endpoint or a Python --factory: read the bearer token from this file'),
    new Option(
      '--agent-token-file <file>',
      "with --endpoint: a second token, an agent's, for the tests of two principals",
    ),
    new Option('--ca <file>', 'with --endpoint: trust this certificate authority (PEM)'),
    new Option('--cert <file>', 'with --endpoint: present this client certificate (PEM)'),
    new Option('--key <file>', 'with --cert: its private key (PEM)'),
    new Option('--command <command>', 'start this command, without a shell, and test it over stdio'),
    new Option('--fresh', 'with --command: start it anew for each group (simulated devices only)'),
    new Option('--harness', 'with --command: it speaks the harness protocol'),
    new Option(
      '--factory <module:attr>',
      'test, in-process, the servers that this makes: MODULE:ATTR or FILE.py:ATTR in Python, FILE[:export] in JavaScript',
    ),
    new Option('--package <folder>', 'test a Python driver package, in-process, on its fake back end'),
    new Option('--python <path>', "the interpreter (default: the active virtual environment's, else python3)"),
    choice('--reference <name>', 'test a built-in subject, in-process', REFERENCE_NAMES),
    ...referenceOptions(),
    new Option('--manifest <file...>', 'run the static tests on manifest files, with no endpoint (CL0)'),
  ];
}

export function discoveryOptions(): Option[] {
  return [
    new Option('--fixtures <file>', 'inputs and interlock hooks that cannot be derived'),
    new Option('--timeout <ms>', 'the deadline of each request (default 5000 to 30000, by method)').argParser(
      wholeNumber,
    ),
  ];
}

export function claimOptions(): Option[] {
  return [
    choice('--profile <profile>', 'the profile to claim (default MHS-Sim)', PROFILES),
    choice('--level <level>', 'the level to claim (default CL3)', LEVELS),
    choice('--require-level <level>', 'exit 5 below this level (default: the claim)', LEVELS),
    new Option(
      '--driver-tests',
      "also run the tests of the driver's own code and manifest, which never move the level",
    ),
    new Option('--extended', 'also run all extended tests, those of the runtime too'),
  ];
}

export function policyOptions(): Option[] {
  return [
    new Option('--allow-actuation', 'let tests move hardware and hybrid devices'),
    new Option('--read-only', 'send no command at all'),
    new Option('--approvals <file>', "the operator's approvals, for permits on hardware"),
    ...discoveryOptions(),
    new Option('--source-commit <sha>', "the commit of the driver's source, for the report"),
    new Option('--trace', 'print each request and reply'),
  ];
}

export function strictOptions(): Option[] {
  return [
    new Option('--strict', 'exit 5 on any failing test, optional ones too'),
    new Option('--known-failures <file>', 'with --strict: optional tests that may fail, an id a line'),
  ];
}

export function outputOptions(): Option[] {
  return [
    new Option('--html <file>', 'write the report as one page'),
    new Option('--junit <file>', 'write it as JUnit XML'),
    new Option('--badge <file>', 'write its badge, as SVG'),
    ...strictOptions(),
  ];
}

export function specsOption(): Option {
  return new Option('--specs <path>', 'the edited specs that made the report; repeat it for each folder').argParser(
    repeated,
  );
}
