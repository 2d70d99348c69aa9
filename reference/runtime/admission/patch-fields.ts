import { isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { formatPath, type ValuePath } from '../../../schemas/value-path.js';
import { MhsError } from '../errors.js';
import { applicable, childSchemas, localTarget } from './schema-parts.js';

/** CORE-022: at any depth, a patch names only fields that the state has and that are not `readOnly`. */
export function checkPatchFields(stateSchema: JsonObject, patch: JsonObject): void {
  const unknown: string[] = [];
  const readOnly: string[] = [];
  const isLocked = ({ readOnly, $ref }: JsonObject): boolean =>
    readOnly === true || ($ref !== undefined && localTarget(stateSchema, $ref) === undefined);

  const visit = (value: Json | undefined, schemas: JsonObject[], path: ValuePath): void => {
    const parts = applicable(stateSchema, schemas);
    if (parts.some(isLocked)) {
      readOnly.push(...(path.length > 0 ? [formatPath(path)] : Object.keys(patch)));
      return;
    }
    const describing = (step: string | number): JsonObject[] => parts.flatMap((part) => childSchemas(part, step));
    if (Array.isArray(value))
      for (const [index, item] of value.entries()) visit(item, describing(index), [...path, index]);
    if (!isObject(value)) return;
    const listsFields = parts.some(
      (part) => part.additionalProperties === false || (part.properties && part.additionalProperties !== true),
    );
    for (const [name, member] of Object.entries(value)) {
      const children = describing(name);
      if (children.length > 0) visit(member, children, [...path, name]);
      else if (listsFields || path.length === 0) unknown.push(formatPath([...path, name]));
    }
  };
  visit(patch, [stateSchema], []);

  if (unknown.length > 0) {
    throw new MhsError('MHS.RESOURCE.FIELD_UNKNOWN', 'the state has no such field', { details: { fields: unknown } });
  }
  if (readOnly.length > 0) {
    throw new MhsError('MHS.RESOURCE.NOT_WRITABLE', 'the field is read-only', { details: { fields: readOnly } });
  }
}
