import { inputDigest } from '../../schemas/digest.js';
import { optional, required, VALUE } from '../compile/field.js';
import { resultOf } from '../expression/shapes/wire.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm, REQUEST_FIELDS, sendTo } from './send.js';

const FORM = aimedForm({
  input: optional(VALUE, 'The input that it permits; `{}` unless given.'),
  ttl_s: optional(VALUE, 'Its lifetime; 60 unless given.'),
  input_digest: optional(VALUE, 'A digest other than that of the input.'),
  resource: optional(VALUE, 'A resource other than that of `to`.'),
  approvals: optional(
    VALUE,
    "Approvals other than those of --approvals, or else the run's own policy rule. Hardware is sent only the former, or [one bogus approval](hardware.md#what-hardware-is-sent).",
  ),
});

export const permit: Primitive = {
  name: 'permit',
  fields: {
    permit: required(FORM, 'Asks `mhs.safety.permit` for a permit for one input to a binding.'),
    ...REQUEST_FIELDS,
  },
  names: 'answer',
  shape: resultOf('mhs.safety.permit'),
  sends: () => 'refusable',
  async run(step, frame) {
    const { to, given } = await aimed(step.at('permit'), frame);
    const { capability_id, resource, input } = {
      capability_id: to.capability_id,
      resource: to.resource,
      input: {},
      ...given,
    };
    const own = [{ principal: 'mhs-conformance', method: 'policy_rule', approved_at: new Date().toISOString() }];
    return sendTo(step, frame, 'mhs.safety.permit', to, {
      capability_id,
      resource,
      input,
      input_digest: inputDigest(String(capability_id), String(resource), input),
      ttl_s: 60,
      approvals: frame.target.options.approvals ?? own,
      ...given,
    });
  },
};
