import { Argument, Command, Option } from 'commander';
import { PACKAGE_VERSION } from '../schemas/package-file.js';
import { REFERENCE_NAMES } from '../schemas/reference-names.js';
import { fleetOptions } from './options/fleet.js';
import {
  claimOptions,
  discoveryOptions,
  outputOptions,
  policyOptions,
  referenceOptions,
  specsOption,
  subjectOptions,
} from './options/groups.js';
import { guardValues } from './options/guard-values.js';
import { commaList, wholeNumber } from './options/parsers.js';
import { withoutSecrets } from './secrets.js';
import { say, stderr } from './terminal.js';

type Definition = {
  name: string;
  description: string;
  takes?: Argument[];
  options: Option[];
  /** Imported on demand, so that a command loads only what it uses. */
  load(): Promise<(...values: never[]) => Promise<number>>;
};

const paths = (): Argument => new Argument('[paths...]', 'spec files or folders (default: the packaged specs)');
const report = (): Argument => new Argument('<report>', 'a report, as JSON');
const only = (): Option =>
  new Option('--only <ids>', 'just these tests, by id or glob, separated by commas').argParser(commaList);
const json = (what: string): Option => new Option('--json', `print ${what} as JSON, and nothing else on stdout`);

function runOptions(): Option[] {
  return [
    ...subjectOptions(),
    ...claimOptions(),
    only(),
    new Option('--watch', 'repeat a partial run whenever a spec is saved'),
    ...policyOptions(),
    new Option('--out <file>', 'write the report'),
    json('the report'),
    ...outputOptions(),
    new Option('--baseline <report>', 'exit 5 only for what got worse than in this report, optional tests too'),
    new Option('-x, --bail', 'stop at the first failure that is not excused; the outputs are still written'),
    new Option('-q, --quiet', 'print only the failures and the summary'),
  ];
}

function definitions(): Definition[] {
  return [
    {
      name: 'run',
      description: 'test one subject (the word run may be left out)',
      takes: [paths()],
      options: runOptions(),
      load: async () => (await import('./commands/run.js')).run,
    },
    {
      name: 'plan',
      description: "show all that a run may send to hardware; it takes that run's options, and sends no command",
      takes: [paths()],
      options: [
        ...runOptions().flatMap((option) => (option.long === '--json' ? [] : option.hideHelp())),
        new Option('--write-fixtures <file>', 'draft a fixtures file for the operator to edit; none is replaced'),
        json('the plan'),
      ],
      load: async () => (await import('./commands/plan.js')).plan,
    },
    {
      name: 'fleet',
      description: 'test many subjects side by side, and give one result; it never actuates hardware',
      takes: [new Argument('[subjects...]', 'package folders, or fleet files')],
      options: fleetOptions(),
      load: async () => (await import('./commands/fleet.js')).fleet,
    },
    {
      name: 'validate',
      description: 'check a report offline',
      takes: [report()],
      options: [specsOption()],
      load: async () => (await import('./commands/validate.js')).validate,
    },
    {
      name: 'verify',
      description: 'validate a report, run it again on a subject, and compare',
      takes: [report()],
      options: [...subjectOptions(), ...policyOptions(), specsOption()],
      load: async () => (await import('./commands/verify.js')).verify,
    },
    {
      name: 'render',
      description: 'show a valid report, or write it as a page, JUnit XML or a badge',
      takes: [report()],
      options: [...outputOptions(), specsOption()],
      load: async () => (await import('./commands/render.js')).render,
    },
    {
      name: 'serve',
      description: 'serve a reference subject on loopback, and print its URL',
      takes: [new Argument('<name>', REFERENCE_NAMES.join(', '))],
      options: [
        new Option('--port <n>', 'the port; 0 picks one (default 7400)').argParser(wholeNumber),
        new Option('--stdio', 'serve on stdin and stdout instead'),
        new Option('--endpoint-id <id>', 'the mhs:// id under which its devices stand'),
        new Option('--state-dir <folder>', 'keep latches, command ids, budgets, revisions and evidence there'),
        new Option('--token-file <file>', 'demand the bearer token in this file'),
        ...referenceOptions(),
      ],
      load: async () => (await import('./commands/serve.js')).serve,
    },
    {
      name: 'record',
      description: 'record a short run of the conveyor, as a bundle for the replay subject',
      options: [new Option('--out <file>', 'where to write it').makeOptionMandatory()],
      load: async () => (await import('./commands/record.js')).record,
    },
    {
      name: 'new',
      description: 'scaffold a spec and its traceability entry',
      takes: [
        new Argument('<id>', 'the id of a requirement, or T<AREA>-NNN'),
        new Argument('[folder]', 'the spec folder (default ./specs)'),
      ],
      options: [
        new Option('--spec-ref <ids>', 'the requirements that it checks (default: its own id)').argParser(commaList),
      ],
      load: async () => (await import('./commands/new.js')).scaffold,
    },
    {
      name: 'check',
      description: 'compile specs, without an endpoint',
      takes: [paths()],
      options: [new Option('--watch', 'repeat whenever a spec is saved')],
      load: async () => (await import('./commands/check.js')).check,
    },
    {
      name: 'inspect',
      description: 'show what a spec would see of a subject; no command is sent',
      options: [
        ...subjectOptions(),
        ...discoveryOptions(),
        new Option('--eval <expression>', 'print the value of this expression instead'),
        json('it'),
      ],
      load: async () => (await import('./commands/inspect.js')).inspect,
    },
    {
      name: 'prove',
      description:
        'show that each test fails the wrong endpoints in its catches, and list the assertions that none fails',
      takes: [paths()],
      options: [
        only(),
        new Option('--trace', 'print each request and reply of the wrong endpoints'),
        json('the result'),
      ],
      load: async () => (await import('./commands/prove.js')).prove,
    },
    {
      name: 'list',
      description: 'list the tests',
      takes: [paths()],
      options: [
        new Option('--driver-tests', 'the extended tests about the driver too'),
        new Option('--extended', 'the extended tests too'),
        new Option('--procedures', 'the procedures instead'),
        json('them'),
      ],
      load: async () => (await import('./commands/list.js')).list,
    },
    {
      name: 'explain',
      description: 'say in plain sentences what a test or a procedure does, or how a requirement is checked',
      takes: [new Argument('<id>', 'a test, a requirement or a procedure'), paths()],
      options: [new Option('--full', 'every step and condition, with procedures expanded'), json('it')],
      load: async () => (await import('./commands/explain.js')).explain,
    },
    {
      name: 'diff',
      description: 'compare two reports by their verdicts, or two spec folders by meaning',
      takes: [new Argument('<old>', 'a report, or a spec folder'), new Argument('<new>', 'another')],
      options: [json('the changes')],
      load: async () => (await import('./commands/diff.js')).diff,
    },
    {
      name: 'generate',
      description: 'rewrite the requirement inventory and the generated docs',
      takes: [new Argument('[paths...]', 'the spec folder (default ./specs), and any further ones')],
      options: [
        new Option('--check', 'write nothing; exit 1 if a file is stale'),
        new Option('--release <version>', 'also rewrite the lock, which records the meaning of each released test'),
        new Option('--amend', 'with --release: rewrite the latest release in place, under the same numbers'),
        new Option('--spec-dir <folder>', "read the requirement ids from the standard's Markdown"),
        new Option('--catalogue <file>', 'read the classes from a capabilities.json'),
      ],
      load: async () => (await import('./commands/generate.js')).generate,
    },
  ];
}

/** The value of an unknown option may be a secret that we know nothing of, as in `--token=…`. */
function sayRefusal(message: string): void {
  say(stderr, withoutSecrets(message.trimEnd().replace(/^(error: unknown option '[^=']*)=.*'/s, "$1'")));
}

export function commandLine(onExit: (code: number) => Promise<void>): Command {
  const program = new Command('mhs-run')
    .description(
      'Conformance tests for OpenMHS endpoints. Try: mhs-run --reference conveyor\nA result is no safety certification.',
    )
    .version(PACKAGE_VERSION)
    .configureOutput({ outputError: sayRefusal })
    .exitOverride();
  for (const { name, description, takes = [], options, load } of definitions()) {
    const command = program.command(name, { isDefault: name === 'run' }).description(description);
    for (const argument of takes) command.addArgument(argument);
    for (const option of options) guardValues(command.addOption(option), option);
    command.action(async (...values: unknown[]) => onExit(await (await load())(...(values as never[]))));
  }
  return program.addHelpText('after', '\nFor the options of a run: mhs-run run --help');
}
