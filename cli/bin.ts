// The executable. It runs main.ts, bundled as one script, with the bytecode that V8 made of it at build time.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const filename = fileURLToPath(new URL('command.js', import.meta.url));

/** Bytecode serves only the kind of machine that made it. Any other compiles the script. */
export const bytecodeFile = `${filename}.${process.platform}-${process.arch}-${process.versions.v8}.bytecode`;

export const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined,
});

script.runInThisContext()(createRequire(import.meta.url), import.meta.url, (url: string) => import(url));
