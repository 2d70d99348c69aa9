import { FLAG, optional, required, VALUE } from '../compile/field.js';
import { resultOf } from '../expression/shapes/wire.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm, REQUEST_FIELDS, sendTo } from './send.js';

const FORM = aimedForm({
  capabilities: optional(VALUE, 'What it asks for; every capability of the device unless given.'),
  device_ids: optional(VALUE, 'Devices other than that of `to`.'),
  mode: optional(VALUE, "A mode other than the device's."),
  ttl_s: optional(VALUE, 'Its lifetime.'),
  principal: optional(VALUE, "A principal other than the run's."),
  approvals: optional(VALUE, 'Its approvals.'),
});

export const openSession: Primitive = {
  name: 'open_session',
  fields: {
    open_session: required(FORM, "Opens a further session on a binding's device. It is closed when the test ends."),
    as_agent: optional(
      FLAG,
      'It is opened and used with the token of --agent-token-file, if there is one. Through it hardware is sent no effect but a reset.',
    ),
    ...REQUEST_FIELDS,
  },
  names: 'answer',
  shape: resultOf('mhs.session.open'),
  async run(step, frame) {
    const { to, given } = await aimed(step.at('open_session'), frame);
    const usual = frame.target.sessions.openParams(frame.target.manifestOf(to.device_id) ?? to);
    return sendTo(step, frame, 'mhs.session.open', to, { ...usual, ...given });
  },
};
