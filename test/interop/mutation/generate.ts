import { asList, asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import type { OfficialSchemas } from './official-schemas.js';
import type { Random } from './random.js';
import { FORMS } from './vocabulary.js';

const ATTEMPTS = 500;

/** Makes documents that an official schema accepts, with the optional members that no published sample has. */
export class Generator {
  /** The addresses of the members that were declared, and of those that some accepted object had. */
  readonly declared = new Set<string>();
  readonly used = new Set<string>();

  constructor(
    private readonly official: OfficialSchemas,
    private readonly random: Random,
  ) {}

  valid(address: string): Json {
    const accepts = this.official.validatorAt(address);
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const value = this.candidate(address, this.random.pick([1, 0.6, 0.3]));
      if (!accepts(value)) continue;
      for (const name of Object.keys(asObject(value))) this.used.add(`${address}/properties/${name}`);
      return value;
    }
    throw new Error(`found no value that ${address} accepts`);
  }

  private candidate(address: string, fullness: number): Json {
    const schema = this.official.schemaAt(address);
    const { random } = this;
    if (typeof schema.$ref === 'string')
      return this.valid(new URL(schema.$ref, address).href.replace(/^[^#]*$/, '$&#'));
    if (schema.const !== undefined) return schema.const;
    if (schema.enum !== undefined) return random.pick(asList(schema.enum));
    if (schema.type === undefined) {
      const branches = asList(schema.anyOf).map((_, index) => `anyOf/${index}`);
      if (schema.allOf !== undefined) branches.push('allOf/0');
      if (schema.if !== undefined) branches.push('then', 'else');
      if (branches.length > 0) return this.valid(`${address}/${random.pick(branches)}`);
    }
    const type = random.pick(asList([schema.type ?? 'string'].flat()));
    if (type === 'object') return this.object(address, schema, fullness);
    if (type === 'array') {
      const length = Math.max(1, Number(schema.minItems ?? 0));
      return Array.from({ length }, () => (isObject(schema.items) ? this.valid(`${address}/items`) : 1));
    }
    if (type === 'string') return this.text(schema.pattern);
    if (type === 'boolean') return random.chance(0.5);
    return type === 'null' ? null : Number(schema.minimum ?? 1);
  }

  private text(pattern: Json | undefined): string {
    const expression = new RegExp(String(pattern ?? ''), 'u');
    return this.random.pick(FORMS.filter((form) => expression.test(form)));
  }

  private object(address: string, schema: JsonObject, fullness: number): JsonObject {
    const value: JsonObject = {};
    for (const name of Object.keys(asObject(schema.properties))) {
      const member = `${address}/properties/${name}`;
      this.declared.add(member);
      if (asList(schema.required).includes(name) || this.random.chance(fullness)) value[name] = this.valid(member);
    }
    for (const pattern of Object.keys(asObject(schema.patternProperties))) {
      value[this.text(pattern)] = this.valid(`${address}/patternProperties/${encodeURIComponent(pattern)}`);
    }
    if (isObject(schema.additionalProperties)) {
      const name = schema.propertyNames === undefined ? 'name' : String(this.valid(`${address}/propertyNames`));
      value[name] = this.valid(`${address}/additionalProperties`);
    }
    return value;
  }
}
