// Reads `mhs-run prove --json`. A standard, safety or core test may have no assertion without a catch or a reason.
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';

const { tests: released } = JSON.parse(readFileSync('specs/lock.json', 'utf8'));
const isHeld = ({ id, extended }) => !extended || /^T?(SAFE|CORE)-/.test(id);
const held = new Set(released.filter(isHeld).map(({ id }) => id));

const { tests } = await json(process.stdin);
const bare = tests
  .filter(({ id }) => held.has(id))
  .flatMap(({ id, uncaught }) =>
    uncaught.filter(({ unprovable }) => !unprovable).map(({ file, line }) => `${id} (${file}:${line})`),
  );
if (bare.length > 0) {
  console.error(`these need a catch, or a reason under unprovable: ${bare.join(', ')}`);
  process.exitCode = 1;
}
