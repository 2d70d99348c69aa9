import { digest, without } from '../../schemas/digest.js';
import type { Node } from './node.js';
import type { Procedures } from './plan.js';

/** A test's meaning as written, together with the code of each function that it or one of its procedures names. */
export function withCode(written: string, test: Node, procedures: Procedures, code: Record<string, string>): string {
  const files = new Set([test]);
  const called: Record<string, string | undefined> = {};
  for (const file of files) {
    const text = JSON.stringify(without(file.object, 'catches'));
    for (const [, name = '', used = ''] of text.matchAll(/\$(\w+)|"use":"([^"]+)"/g)) {
      if (Object.hasOwn(code, name)) called[name] = code[name];
      files.add(procedures.get(used) ?? test);
    }
  }
  return Object.keys(called).length === 0 ? written : digest([written, called]);
}
