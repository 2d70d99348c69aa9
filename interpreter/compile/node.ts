import { asList, asObject, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { type ValuePath, valueAt } from '../../schemas/value-path.js';

/** A file, read. Lines and columns are worked out from `text` only when something must be shown. */
export type Source = { file: string; text: string; data: Json };

export type Procedures = ReadonlyMap<string, Node>;

/** A place in a source. A spec is run straight from its data, through these. */
export class Node {
  constructor(
    readonly source: Source,
    readonly data: Json | undefined,
    private readonly parent?: Node,
    readonly key: string | number = '',
    readonly isKey = false,
  ) {}

  /** The same member, for a fault that points at its key and not at its value. */
  get keyNode(): Node {
    return new Node(this.source, this.data, this.parent, this.key, true);
  }

  get path(): ValuePath {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** The key without the `?` that marks a member as optional. */
  get name(): string {
    return String(this.key).replace(/\?$/, '');
  }

  get optional(): boolean {
    return String(this.key).endsWith('?');
  }

  get exists(): boolean {
    return this.data !== undefined;
  }

  get text(): string | undefined {
    return typeof this.data === 'string' ? this.data : undefined;
  }

  get object(): JsonObject {
    return asObject(this.data);
  }

  get texts(): string[] {
    return asList(this.data).filter((item) => typeof item === 'string');
  }

  at(key: string | number): Node {
    return new Node(this.source, valueAt(this.data, [key]), this, key);
  }

  /** Whether it has any of these keys. */
  has(...keys: string[]): boolean {
    return keys.some((key) => this.at(key).exists);
  }

  /** If this text is one of the choices in any letter case, puts that choice in its place, for all who read it later. */
  respellAs(choices: readonly string[]): boolean {
    const choice = choices.find((known) => known.toLowerCase() === this.text?.toLowerCase());
    if (choice !== undefined) Object.assign(this.parent?.data ?? {}, { [this.key]: choice });
    return choice !== undefined;
  }

  items(): Node[] {
    return asList(this.data).map((_, index) => this.at(index));
  }

  members(): Node[] {
    return isObject(this.data) ? Object.keys(this.data).map((key) => this.at(key)) : [];
  }
}
