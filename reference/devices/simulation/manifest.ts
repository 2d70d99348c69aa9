import { classOf } from '../../../catalogue/classes.js';
import { asObject, type JsonObject } from '../../../schemas/json.js';
import { PACKAGE_VERSION } from '../../../schemas/package-file.js';
import { freshUlid } from '../../../schemas/ulid.js';
import { bindingOf } from './binding.js';
import { type Model, type States, TIMESTEP_MS } from './model.js';
import { closed, fieldSchemas } from './shapes.js';

/** The package is its own source, and a release stands for one commit. */
export function provenanceOf(path: string): JsonObject {
  return {
    adapter_id: `mhs-run:reference/${path}`,
    source_repo: 'pkg:npm/mhs-run',
    source_commit: `v${PACKAGE_VERSION}`,
    generated_by: `mhs-run ${PACKAGE_VERSION}`,
  };
}

function fidelityOf<S extends States>({ seedControl, gaps }: Model<S>): JsonObject {
  return {
    engine: 'analytic',
    fidelity_level: 'F0',
    determinism: { kind: seedControl ? 'seeded' : 'exact', seed_control: seedControl ?? 'none' },
    timestep_ms: TIMESTEP_MS,
    realtime_factor: 0,
    clock: 'lockstep',
    reset: 'full',
    snapshot_restore: true,
    gaps: ['no dynamics, forces or contacts', 'no wall-clock pacing', ...gaps],
  };
}

export function manifestOf<S extends States>(model: Model<S>, endpointId: string): JsonObject {
  const isExperimental = model.operations.some(({ id }) => classOf(id)?.status === 'experimental');
  return {
    mhs_version: '1.0',
    device_id: `${endpointId}/${model.path}`,
    instance_id: freshUlid(),
    display_name: `${model.title} (simulated)`,
    vendor: { name: 'mhs-run' },
    mode: 'simulated',
    'x-mhs-shared-state': true,
    ...(isExperimental && { 'x-mhs-experimental': true }),
    profile: {
      title: model.title,
      summary: model.summary,
      tags: model.tags,
      operating_notes: ['Mode: simulated. Nothing physical moves.', 'All sessions act on the same state.'],
    },
    resources: Object.entries(model.resources).map(([id, resource]) => ({
      resource_id: id,
      kind: resource.kind,
      state_schema: closed(fieldSchemas(resource, asObject(model.initial[id]))),
      sampling: { mode: 'on_change' },
      ...(resource.hashExclusions && { hash_exclusions: resource.hashExclusions }),
    })),
    capabilities: model.operations.map((operation) => bindingOf(model, operation)),
    safety: {
      risk_class: model.risk,
      interlocks: model.interlocks ?? [],
      estop: {
        kind: 'software',
        latching: true,
        latency_ms: 50,
        reset: 'mhs.safety.reset',
        physical_ref: 'A simulation has none. A real device needs a physical stop that works without OpenMHS.',
        ...model.estop,
      },
      safe_state: { description: model.safeState.description, achieved_by: model.safeState.achievedBy },
      ...model.safety,
    },
    fidelity: fidelityOf(model),
    provenance: provenanceOf(model.path),
  };
}
