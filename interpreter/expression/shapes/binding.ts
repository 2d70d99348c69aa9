import type { ResolvedBinding } from '../../../catalogue/binding.js';
import { type Members, nested, shape } from './shape.js';
import { CLASS, DECLARED_BINDING, DECLARED_INTERLOCK, MANIFEST } from './wire.js';

export const BINDING = shape('binding', {
  device_id: 'The id of its device.',
  capability_id: 'The id of its class.',
  resource: 'The id of its resource.',
  mode: 'The mode of its device.',
  hardware: 'Whether that mode is anything but `simulated` or `replay`.',
  device: { description: 'The manifest of its device, as served.', shape: MANIFEST },
  declared: { description: 'The binding, as served.', shape: DECLARED_BINDING },
  position: 'Its place in the manifest, from 0.',
  class: { description: 'Its entry in the catalogue. Absent for an extension.', shape: CLASS },
  catalogued: 'Whether the catalogue has its class.',
  verb: "`read`, `write` or `invoke`: the catalogue's, else its own, else `invoke`.",
  actuates: 'Whether the verb is `write` or `invoke`.',
  gated: 'Whether it needs a permit.',
  hook: 'Whether it is a test hook.',
  stop: 'Whether its class is a stop class.',
  safe_state: 'Whether `safe_state.achieved_by` names it.',
  reenable: 'Whether it is the declared re-enable.',
  deprecated: 'Whether its class is deprecated.',
  cancellable: 'Whether the binding declares itself cancellable.',
  stands_still: 'Whether only a command can change its state: a deterministic simulator whose real-time factor is 0.',
  hardware_led: 'Whether its device is hybrid, and the hardware has authority over its resource.',
  hazardous: 'Whether it is of risk class R3 on hardware, and so needs a permit even if it is not `gated`.',
  long_running: 'Whether it answers `running` when its deadline passes.',
  max_duration_ms: 'The bound on its execution. Absent when there is none.',
  resource_kind: 'The kind of its resource.',
  kind_accepted: 'Whether its class accepts that kind.',
  input_schema: "Its input schema as served, or the class's for a skeleton.",
  merged_schema: "Its input schema joined with the class's.",
  output_schema: 'Its output schema.',
  limits: 'Its effective limits by path: class, binding, envelope and what the endpoint publishes, intersected.',
  limited: 'Whether any of those has a `min`, `max` or `allowed`.',
  cumulative: 'Its cumulative budgets, each with `path`, `per` and `max`.',
  operator_required: 'The paths whose bound an operator has yet to give.',
  limit_notes: 'Remarks on its limits, such as a published one that is wider than declared.',
  eligible: 'Whether it could be the probe.',
  input: 'A valid input. Absent when none could be built.',
  input_source: 'Where that came from: `fixture`, `class example` or `synthesis`.',
  why_no_input: 'Why there is no valid input, when there is none.',
  runnable:
    "Whether a test may have it carry out its `input`: choose bindings by this. On hardware that takes the operator's `valid`, except for a catalogued read and for the device's own stops, safe-state actions and re-enable. Never on a replay, nor when the endpoint must refuse it as `hardware_led`, or as `hazardous` but not `gated`.",
  why_not_runnable: 'Why it is not `runnable`, worded as a remedy. Absent when it is.',
  alternate: "A second, different valid input; on hardware, only the operator's. Absent when there is none.",
  spoiled: 'An input that breaks its schema, and no limit.',
  input_free: 'Whether its schema admits only `{}`.',
  expect: 'What the fixtures say that the state holds after `input`, by resource id; `{}` when they do not.',
  safe_values:
    "What the fixtures say that its device's state holds after a stop, by resource id; `{}` when they do not.",
  out_of_envelope: "The fixture's inputs that lie outside its limits.",
} satisfies Record<keyof ResolvedBinding, Members[string]>);

export const INTERLOCK = shape('interlock', {
  id: 'Its id.',
  device_id: 'The id of its device.',
  declared: { description: 'The interlock, as served.', shape: DECLARED_INTERLOCK },
  target: {
    description:
      'The first binding, by id, that it gates: one that needs no permit first, and on hardware a `runnable` one.',
    shape: BINDING,
  },
  others: { description: 'The other bindings that it gates, stops and safe-state actions aside.', shape: BINDING },
});

export const LIMIT_PLAN = shape('limit plan', {
  probes: nested('Inputs that lie just outside a limit, in the order in which to send them.', 'limit probe', {
    side: 'The id of the side that it breaks.',
    sides: "The ids of all sides that it breaks; only a fixture's input may break several.",
    path: 'The element that is out of limit.',
    kind: '`min`, `max` or `allowed`.',
    value: 'The value there.',
    input: 'The whole input.',
    source: '`fixture` or `derived`.',
    inside_schema: 'Whether the schema alone would accept it.',
  }),
  sides: nested('Every side of every limited element.', 'limit side', {
    id: 'Its id.',
    path: 'The element.',
    kind: '`min`, `max` or `allowed`.',
    why_unprobed: 'Why no probe breaks it, when none does.',
  }),
  notes: 'Limits that do not apply, and why.',
});
