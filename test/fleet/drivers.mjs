// Drivers that go wrong in their own process, and one that waits for a file.
import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import createBath from '../../docs/example/bath.mjs';

export const sound = createBath;

export function exits() {
  process.exit(9);
}

export function spins() {
  for (;;);
}

export async function waits() {
  writeFileSync('waiting', String(process.pid));
  while (!existsSync('go')) await sleep(20);
  return createBath();
}
