import type { Command } from 'commander';
import type { CommandLineView } from '../generators/docs.js';
import { EXIT, EXIT_MEANINGS } from './exit-codes.js';

/** What the docs say of the command line, taken from its definitions. */
export function commandLineView(program: Command): CommandLineView {
  return {
    commands: program.commands.map((command) => ({
      name: command.name(),
      description: command.description(),
      usage: `mhs-run ${command.name()} ${command.usage()}`,
      options: [
        ...command.registeredArguments.map((argument) => ({
          name: argument.name(),
          description: argument.description,
        })),
        ...command.options
          .filter(({ hidden }) => !hidden)
          .map(({ flags, description }) => ({ name: flags, description })),
      ],
    })),
    exits: (Object.keys(EXIT) as (keyof typeof EXIT)[]).map((key) => ({
      name: String(EXIT[key]),
      description: EXIT_MEANINGS[key],
    })),
  };
}
