import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { EndpointFactory } from '../../interpreter/run/source.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import { importModule } from './import-module.js';

/** `FILE` for its default export, or `FILE:export`. */
export async function loadFactory(given: string): Promise<EndpointFactory> {
  const [, file = given, name = 'default'] = (!existsSync(given) && /^(.+):([\w$]+)$/.exec(given)) || [];
  const isPython = /\.py$/i.test(file) || (!existsSync(file) && /^[\w.]+$/.test(file) && !/\.[cm]?[jt]s$/i.test(file));
  if (isPython) {
    throw new UsageError(
      `--factory loads a JavaScript module, and ${given} looks like Python; serve that driver on stdio and use --command, as in --command "python3 -m mhs serve DIR --stdio"`,
    );
  }
  if (!existsSync(file)) throw new UsageError(`there is no module ${file}`);
  const exported = await importModule(pathToFileURL(file).href).catch((error) => {
    throw new UsageError(`cannot load ${file}: ${messageOf(error)}`);
  });
  const factory = exported[name];
  if (typeof factory === 'function') return () => factory();
  const functions = Object.keys(exported).filter((key) => typeof exported[key] === 'function');
  const hint = functions.length > 0 ? `; try ${functions.map((key) => `${file}:${key}`).join(' or ')}` : '';
  throw new UsageError(
    `${file} has no function as its ${name === 'default' ? 'default export' : `export ${name}`}${hint}`,
  );
}
