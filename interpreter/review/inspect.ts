import type { ResolvedBinding } from '../../catalogue/binding.js';
import { limitProbes } from '../../catalogue/probes/limit-probes.js';
import type { Json } from '../../schemas/json.js';
import { faultWithin, SpecError, toDiagnostics } from '../compile/fault.js';
import { Node } from '../compile/node.js';
import { ExpressionError, expressions } from '../expression/expressions.js';
import { GLOBAL_SCOPE } from '../expression/shapes/globals.js';
import type { Stage } from '../run/stages.js';

export type InspectedBinding = ReturnType<typeof inspected>;
export type Inspection = ReturnType<typeof inspectStage>;

/** Without its manifest and its class, which many bindings share. */
function inspected(binding: ResolvedBinding) {
  const { device: _device, class: _class, ...own } = binding;
  return { ...own, limit_plan: binding.actuates ? limitProbes(binding) : { probes: [], sides: [], notes: [] } };
}

/** What a spec would see of this subject. */
export function inspectStage({ discovery, subject: { probe, primary, bindings, interlocks } }: Stage) {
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
  const node = new Node({ file: '--eval', text: JSON.stringify(source), data: source }, source);
  const { faults } = expressions.check(source, GLOBAL_SCOPE);
  try {
    if (faults.length === 0) return await expressions.evaluate(source, globals.lookup);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    faults.push(error.fault);
  }
  throw new SpecError(await toDiagnostics(faults.map((fault) => faultWithin(node, fault))));
}
