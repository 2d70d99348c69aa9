// Checks mhs-run against a folder of OpenMHS's published data. Each file in checks/ exports one `Check`.
import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf } from '../../schemas/input-file.js';
import { type Check, officialData } from './official-data.js';

const [given] = process.argv.slice(2);
// npm runs a script in the package's root, but a relative path is meant from where it was typed.
const folder = resolve(process.env.INIT_CWD ?? '.', given ?? '');
if (given === undefined || !existsSync(folder)) {
  console.error(`${given === undefined ? '' : `${folder} does not exist\n`}usage: npm run test:interop -- FOLDER`);
  console.error('FOLDER holds capabilities.json, schema/, manifests/, served/, fixtures/, reports/ and evidence/.');
  process.exit(2);
}

let passed = 0;
let failed = 0;

function fail(name: string, error: unknown): void {
  failed++;
  console.log(`FAIL ${name}\n  ${messageOf(error).replaceAll('\n', '\n  ')}`);
}

for (const file of readdirSync(new URL('checks', import.meta.url)).sort()) {
  try {
    const { default: check }: { default: Check } = await import(`./checks/${file}`);
    for (const [name, run] of check(officialData(folder))) {
      try {
        const detail = await run();
        passed++;
        console.log(`ok   ${name}${typeof detail === 'string' ? ` (${detail})` : ''}`);
      } catch (error) {
        fail(name, error);
      }
    }
  } catch (error) {
    fail(file, error);
  }
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
