import { required, TEXT } from '../compile/field.js';
import type { Primitive } from './primitive.js';

export const note: Primitive = {
  name: 'note',
  fields: { note: required(TEXT, 'Adds a remark to the detail in the report.') },
  async run(step, frame) {
    frame.test.record.notes.add(await frame.text(step.at('note')));
  },
};
