import { type Checked, charge } from './evaluate.js';
import { type Node, type NodeOf, type Stage, stagesOf } from './tree.js';
import { isMatches, itemsOf, keep, matches } from './values.js';
import { type Context, call, checking, listed, OBJECT_SIZE, VALUE, type Want } from './wrappers.js';

type Parts = { node(node: Node, want: Want, context: Context): Checked; stage(stage: Stage): Stage };

/** A path's single result is a list of one match only if the path has met a list on its way. */
export function strictPath(builder: Parts, node: NodeOf<'path'>, { guarded, asList }: Want, outer: Context): Checked {
  const metList = Symbol('the path has met a list');
  let carries = false;
  const steps = node.steps.map((step, place): Checked => {
    const context = place === 0 ? outer : outer === 'group' ? outer : 'item';
    const [isLast, stages] = [place === node.steps.length - 1, stagesOf(step)];
    const { tuple, focus, index, ancestor } = step;
    carries ||= tuple === true;
    const later = (carries || step.type === 'sort') &&
      stages.length > 0 && { stages: stages.map((stage) => builder.stage(stage)) };
    if (step.type === 'sort') {
      const terms = step.terms.map((term) => ({ ...term, expression: builder.node(term.expression, VALUE, 'item') }));
      return { ...step, terms, ...later };
    }
    const own = { ...step, predicate: later ? [] : stages, stages: undefined, keepArray: false };
    let built = builder.node(own, { guarded, asList: true }, context);
    if (isLast && step.consarray && built.type === 'unary') {
      built = asList
        ? checking(
            call((list) => matches([list]), built),
            keep,
          )
        : { ...built, consarray: true };
    } else if (asList) {
      built = checking(
        built,
        (value, _, frame) => void ((isLast ? isMatches(value) : Array.isArray(value)) && frame.bind(metList, true)),
      );
    }
    if (carries) built = checking(built, (value, _, frame) => charge(frame, itemsOf(value).length * OBJECT_SIZE));
    // Where the item is a list, JSONata begins a path at each of its items, unless with a variable or this mark.
    else if (place === 0 && outer && built.type !== 'variable' && (step.type === 'variable' || step.consarray))
      built = { ...listed(built), consarray: true };
    return { ...built, tuple, focus, index, ancestor, ...later };
  });
  const path: Checked = { type: 'path', steps, tuple: node.tuple };
  const isMany = carries || outer === 'group' || steps.some(({ type }) => type === 'sort');
  if (!asList) return path;
  return checking(path, (value, input, frame) => {
    if (isMany || Array.isArray(input) || frame.lookup(metList)) keep(value);
    frame.bind(metList, false);
  });
}
