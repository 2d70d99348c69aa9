import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonFile } from '../../schemas/input-file.js';
import { asObject, type JsonObject } from '../../schemas/json.js';

export type OfficialFile = { name: string; path: string; json: JsonObject };

export type OfficialData = {
  file(path: string): OfficialFile;
  /** The JSON files of a subfolder whose names start so. Finding none is an error, never an empty pass. */
  files(subfolder: string, prefix?: string): OfficialFile[];
};

/** Yields named cases. A case fails by throwing, and may return a few words on what it covered. */
export type Check = (data: OfficialData) => Iterable<[name: string, run: () => unknown]>;

export function officialData(folder: string): OfficialData {
  const file = (name: string): OfficialFile => {
    const path = join(folder, name);
    return { name, path, json: asObject(readJsonFile(path)) };
  };
  return {
    file,
    files(subfolder, prefix = '') {
      const names = readdirSync(join(folder, subfolder)).filter(
        (name) => name.startsWith(prefix) && name.endsWith('.json'),
      );
      if (names.length === 0) throw new Error(`${folder} has no ${subfolder}/${prefix}*.json`);
      return names.sort().map((name) => file(`${subfolder}/${name}`));
    },
  };
}
