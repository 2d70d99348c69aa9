import type { ResolvedBinding } from '../../catalogue/binding.js';
import { limitProbes } from '../../catalogue/probes/limit-probes.js';
import type { Json } from '../../schemas/json.js';
import { faultWithin, SpecError, toDiagnostics } from '../compile/fault.js';
import { Node } from '../compile/node.js';
import { expressions } from '../expression/language.js';
import { GLOBAL_SCOPE } from '../expression/shapes/globals.js';
import { ExpressionError, type ExpressionFault } from '../expression/types.js';
import type { Stage } from '../run/globals.js';

/** Without its manifest and its class, which many bindings share. */
export type InspectedBinding = Omit<ResolvedBinding, 'device' | 'class'> & {
  limit_plan: ReturnType<typeof limitProbes>;
};

export type Inspection = {
  hello?: Json;
  devices: Json[];
  probe?: InspectedBinding;
  primary?: InspectedBinding;
  bindings: InspectedBinding[];
  interlocks: { id: string; device_id: string; target: InspectedBinding }[];
};

function inspected(binding: ResolvedBinding): InspectedBinding {
  const { device: _device, class: _class, ...own } = binding;
  return { ...own, limit_plan: binding.actuates ? limitProbes(binding) : { probes: [], sides: [], notes: [] } };
}

/** What a spec would see of this subject. */
export function inspectStage({ discovery, subject: { probe, primary, bindings, interlocks } }: Stage): Inspection {
  return {
    hello: discovery.hello,
    devices: discovery.manifests,
    probe: probe && inspected(probe),
    primary: primary && inspected(primary),
    bindings: bindings.map(inspected),
    interlocks: interlocks.map(({ id, device_id, target }) => ({ id, device_id, target: inspected(target) })),
  };
}

/** Checks and evaluates an expression as a spec's would be. Throws a `SpecError`. */
export async function evaluateAlone(source: string, { globals }: Stage): Promise<Json | undefined> {
  const node = Node.root({ file: '--eval', text: JSON.stringify(source), data: source });
  async function refuse(faults: readonly ExpressionFault[]): Promise<never> {
    throw new SpecError(await toDiagnostics(faults.map((fault) => faultWithin(node, fault))));
  }
  const { faults } = expressions.check(source, GLOBAL_SCOPE);
  if (faults.length > 0) return refuse(faults);
  return expressions.evaluate(source, globals.lookup).catch((error) => {
    if (error instanceof ExpressionError) return refuse([error.fault]);
    throw error;
  });
}
