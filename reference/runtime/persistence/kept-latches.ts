import { ESTOP_CLASS } from '../../../catalogue/classes.js';
import { asObject, type JsonObject } from '../../../schemas/json.js';
import { parseObject, type StateFolder } from './state-folder.js';

const FILE = 'latch.json';
const FORMAT = 'openmhs.state.latch/1';
const LATCH_CLASSES = [ESTOP_CLASS, 'cap.internal.safety_estop.v1', 'cap.internal.safety_reset.v1'];

function inFile(folder: StateFolder): string[] | undefined {
  try {
    const { format, latched } = asObject(parseObject(folder.read(FILE).toString()));
    return format === FORMAT && Array.isArray(latched) ? latched.map(String) : undefined;
  } catch {
    return undefined;
  }
}

function inEvidence(receipts: readonly JsonObject[]): Set<string> {
  const latched = new Set<string>();
  for (const { capability_id, device_id, output } of receipts) {
    const said = LATCH_CLASSES.includes(String(capability_id)) ? asObject(output).latched : undefined;
    if (said === true) latched.add(String(device_id));
    if (said === false) latched.delete(String(device_id));
  }
  return latched;
}

/** CORE-171: the devices that start latched, served now or not. When in doubt, that is all of them. */
export function keptLatches(folder: StateFolder, receipts: readonly JsonObject[], served: string[]): Set<string> {
  const listed = inFile(folder);
  if (listed) return new Set([...listed, ...inEvidence(receipts)]);
  if (folder.has(FILE)) folder.setAside(FILE, 'unreadable');
  else if (receipts.length === 0) return new Set();
  return new Set([...served, ...receipts.map(({ device_id }) => String(device_id))]);
}

export function saveLatches(folder: StateFolder, latched: ReadonlySet<string>): boolean {
  return folder.replace(FILE, { format: FORMAT, latched: [...latched] });
}
