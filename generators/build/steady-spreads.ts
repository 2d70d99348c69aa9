import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

/**
 * Node 20 gives each object that begins with a spread and then gains a member a hidden class of its own, which slows
 * all that reads it. An empty spread in front changes no value, and keeps the class shared.
 */
export function withSteadySpreads(source: string): string {
  return source.replace(/\{(?=\s+\.\.\.(?!undefined)[\w(])/g, '{ ...undefined,');
}

export const steadySpreads: Plugin = {
  name: 'steady-spreads',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: withSteadySpreads(readFileSync(path, 'utf8')),
      loader: 'ts',
    }));
  },
};
