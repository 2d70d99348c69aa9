import { existsSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { EndpointFactory } from '../../interpreter/run/source.js';
import { messageOf, readTextFile, UsageError } from '../../schemas/input-file.js';
import { importModule } from './import-module.js';

function partsOf(given: string): { file: string; name: string } {
  const [, file = given, name = 'default'] = (!existsSync(given) && /^(.+):([\p{L}\p{N}_$.]+)$/u.exec(given)) || [];
  return { file, name };
}

/** A `.py` file, or a dotted name that is no JavaScript file. */
export function isPythonFactory(given: string): boolean {
  const { file } = partsOf(given);
  return /\.py$/i.test(file) || (/^[\p{L}\p{N}_.-]+$/u.test(file) && !/\.[cm]?[jt]s$/i.test(file) && !isFile(file));
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** `FILE` for its default export, or `FILE:export`. */
export async function loadFactory(given: string): Promise<EndpointFactory> {
  const { file, name } = partsOf(given);
  if (!existsSync(file)) throw new UsageError(`there is no module ${file}`);
  const exported = await importModule(pathToFileURL(file).href).catch((error) => {
    // If it is the encoding, this says so; Node would blame a token.
    readTextFile(file);
    throw new UsageError(`cannot load ${file}: ${messageOf(error)}`);
  });
  const factory = exported[name];
  if (typeof factory === 'function') return factory as EndpointFactory;
  const functions = Object.keys(exported).filter((key) => typeof exported[key] === 'function');
  const hint = functions.length > 0 ? `; try ${functions.map((key) => `${file}:${key}`).join(' or ')}` : '';
  throw new UsageError(
    `${file} has no function as its ${name === 'default' ? 'default export' : `export ${name}`}${hint}`,
  );
}
