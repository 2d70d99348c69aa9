import { matchesCapability } from '../../catalogue/classes.js';

const NAME = /^(id|procedure): *["']?([\w-]+)["']?\s*(?:#|$)/m;

/**
 * The files that the tests named by `only` can come to use, told from their text alone: a file is kept if a kept one
 * mentions its name, or if it shows none. If a pattern names no test, all are kept, for the message.
 */
export function narrowed<File extends { text: string }>(files: File[], only: readonly string[]): File[] {
  const heads = files.map((file) => {
    const [, key, name] = NAME.exec(file.text) ?? [];
    return { file, key, name };
  });
  const named = only.map((pattern) =>
    heads.filter(({ key, name = '' }) => key === 'id' && matchesCapability(pattern.trim().toUpperCase(), name)),
  );
  if (named.some((tests) => tests.length === 0)) return files;
  const unnamed = heads.filter(({ name }) => name === undefined);
  const kept = new Set([...named.flat(), ...unnamed.filter(({ file }) => /\bsteps\b|\bafter\b/.test(file.text))]);
  for (const { file } of kept) {
    const words = new Set(file.text.match(/[\w-]+/g));
    for (const head of heads) if (words.has(head.name ?? '')) kept.add(head);
  }
  return heads.filter((head) => kept.has(head) || head.name === undefined).map(({ file }) => file);
}
