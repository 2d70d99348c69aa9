import { readTextFile, UsageError } from '../../schemas/input-file.js';
import { keepSecret } from '../secrets.js';

export function readToken(file: string): string {
  const token = readTextFile(file).trim();
  if (token === '' || /\s/.test(token)) throw new UsageError(`${file} must hold one token, and nothing else`);
  keepSecret(token);
  return token;
}
