/** A script cannot import by itself, so in the bundle this is the function that bin.ts hands over. */
export function importModule(url: string): Promise<Record<string, unknown>> {
  return import(url);
}
