import type { Diagnostic, Place } from '../../schemas/diagnostic.js';
import type { Failure } from '../../schemas/result.js';
import type { ExpressionFault, LabelledSpan } from '../expression/types.js';
import type { Node } from './node.js';

/** A diagnostic whose place is still a node. */
export type Fault = Omit<Failure, 'place'> & {
  node?: Node;
  /** Parts of the node's text to underline; without any, all of it is. */
  spans?: LabelledSpan[];
  /** The steps that led here, innermost first. */
  callers?: Node[];
};

export function faultAt(node: Node, code: string, message: string, suggestion?: string): Fault {
  return { code, message, node, suggestion };
}

/** `offset` is where the expression begins in the node's text. */
export function faultWithin(node: Node, { start, end, ...fault }: ExpressionFault, offset = 0): Fault {
  return { ...fault, node, spans: [{ start: start + offset, end: end + offset }] };
}

export function identityOf({ node, spans, message }: Fault): string {
  return JSON.stringify([node?.source.file, node?.path, spans, message]);
}

const position = ({ file, line, column }: Place): string => `${file}:${line}:${column}`;

/** The YAML parser is loaded only now: a run of unedited specs that all pass never needs it. */
export async function toDiagnostics(faults: readonly Fault[]): Promise<Failure[]> {
  if (faults.length === 0) return [];
  const { locate } = await import('./locate.js');
  return faults.map(({ node, spans, callers = [], ...diagnostic }) => {
    const used = callers.map((caller) => `used at ${position(locate(caller))}`);
    return { ...diagnostic, place: node && locate(node, spans), notes: [...(diagnostic.notes ?? []), ...used] };
  });
}

/** Specs that do not compile. The command line shows each diagnostic and exits 2. */
export class SpecError extends Error {
  override readonly name = 'SpecError';

  constructor(readonly diagnostics: Diagnostic[]) {
    const lines = diagnostics.map(({ place, message }) => (place ? `${position(place)}: ${message}` : message));
    super(`the specs do not compile:\n${lines.join('\n')}`);
  }
}
