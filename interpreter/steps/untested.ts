import { optional, required, TEXT } from '../compile/field.js';
import type { Primitive } from './primitive.js';

export const untested: Primitive = {
  name: 'untested',
  fields: {
    untested: required(
      TEXT,
      'Records what could not be tested, and goes on. The test can then no longer pass: it skips, or fails.',
    ),
    remedy: optional(TEXT, 'What would let it be tested.'),
  },
  async run(step, frame) {
    const remedy = (await frame.text(step.at('remedy'))) || 'supply what this names';
    frame.test.record.skips.push({ reason: await frame.text(step.at('untested')), remedy });
  },
};
